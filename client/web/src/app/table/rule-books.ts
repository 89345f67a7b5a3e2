import { signal } from "@preact/signals";
import { useContext, useLayoutEffect } from "preact/hooks";
import { isRefusal, type RulesMessage, type Table } from "@weiqian/sdk";
import { session } from "../session";
import { TableContext } from "./table-session";

const booksByHash = signal<Record<string, RulesMessage>>({});

/** A table's rule book. Once the server has put the table away, that of today's ruleset of the same id. */
export async function rulesOf({ table, game, ruleset }: Table, connection = session.connection): Promise<RulesMessage> {
  const rules =
    booksByHash.peek()[ruleset.hash] ??
    (await connection.request({ type: "rules", table }).catch((error: unknown) => {
      if (!isRefusal(error, "no_such_table")) throw error;
      return connection.request({ type: "rules", game, ruleset: ruleset.id });
    }));
  booksByHash.value = { ...booksByHash.peek(), [rules.ruleset.hash]: rules };
  return rules;
}

/** The very rules that a table plays by: none until they come, or if the operator has since changed them. */
export function useRules(table: Table): RulesMessage | undefined {
  const connection = useContext(TableContext)?.connection ?? session.connection;
  const status = connection === session.connection ? session.status.value : connection.status;
  useLayoutEffect(() => {
    // A board stands without its explanations, and a new link tries again.
    if (status === "connecting" || status === "online") rulesOf(table, connection).catch(() => undefined);
  }, [table.table, status]);
  return booksByHash.value[table.ruleset.hash];
}
