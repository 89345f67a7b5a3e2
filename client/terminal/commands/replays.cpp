#include "client/terminal/commands/blocking_client.hpp"
#include "client/terminal/game/replay.hpp"
#include "client/terminal/system/console.hpp"
#include "client/terminal/system/files.hpp"
#include "games/kit/replay.hpp"
#include "sdk/cpp/draw_verifier.hpp"

namespace weiqian::terminal {
namespace {

bool is_file(const std::string& source) {
  return std::filesystem::exists(source) || source.find_first_of("./") != std::string::npos;
}

/// A file is read with no server.
Catalog catalog_for(const Context& context, const std::string& source, const JsonValue& replay) {
  return is_file(source) ? Catalog() : catalog_with(context, replay["game"].text());
}

JsonValue load_record(const Context& context, const std::string& source) {
  return is_file(source) ? JsonValue::parse(read_file(source))
                         : BlockingClient(context).ask(sdk::request("replay").with("table", source));
}

JsonValue as_replay(const Context& context, const std::string& source, JsonValue replay) {
  if (replay.type() != "replay") throw Failure(context.say("{} is not a replay.", "{} 不是对局记录。", source));
  if (replay["format"].number() > games::replay_format) {
    throw Failure(
        context.say("{} is in a newer format. Upgrade weiqian to read it.", "{} 的格式更新，请升级 weiqian。", source));
  }
  return replay;
}

sdk::Verdict verdict_on(const Context& context, const std::string& source) {
  if (!is_file(source) && !source.starts_with("t_")) return sdk::verify_draw(fetch_draw(context, source), context.say);
  const JsonValue record = load_record(context, source);
  if (record.has("draw")) return sdk::verify_draw(record, context.say);
  return check(as_replay(context, source, record), context.say, catalog_for(context, source, record));
}

}  // namespace

int show_replay(const Context& context, const std::string& source, const std::string& save_as) {
  const JsonValue replay = as_replay(context, source, load_record(context, source));
  if (!save_as.empty()) {
    write_new_file(save_as, escape_for_terminal(replay.dump()) + '\n');
    print({context.say("Saved as {}.", "已保存为 {}。", save_as)}, context.json ? stderr : stdout);
  } else if (context.json) {
    print_json(replay);
  } else {
    print(retell(replay, context.say, catalog_for(context, source, replay)));
  }
  return 0;
}

int verify(const Context& context, const std::string& source) {
  const sdk::Verdict verdict = verdict_on(context, source);
  if (context.json) {
    print_json(JsonValue().with_flag("verified", verdict.sound).with("message", verdict.text));
  } else {
    print({{verdict.text, verdict.sound ? Style::good : Style::red}});
  }
  return verdict.sound ? 0 : 1;
}

}  // namespace weiqian::terminal
