import { expect } from "@playwright/test";
import { test } from "../support/lab";

test("a pinned notice meets a newcomer, and stays until it is taken down", async ({ lab, server, visitor }) => {
  const text = "今晚 <b>19:30</b> 开赛";
  const notice = visitor.page.locator(".pinned-notice");
  await server.admin("notice", "--pin", text);
  await visitor.open();
  await expect(notice).toHaveText(text);

  const host = await lab.peer(server, "阿鹏");
  const { code } = await host.request({ type: "create", mode: "private" });
  await visitor.arrive(`join/${code}`);
  await expect(visitor.heading("2 at the table")).toBeVisible();
  await visitor.page.reload();
  await expect(notice).toHaveText(text);
  await notice.getByRole("button").click();
  await expect(notice).toBeHidden();

  await server.admin("notice", "--pin", "Tea at four");
  await expect(notice).toHaveText("Tea at four");
  await server.admin("unpin");
  await expect(notice).toBeHidden();
});
