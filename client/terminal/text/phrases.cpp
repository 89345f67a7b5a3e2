#include "client/terminal/text/phrases.hpp"

#include <algorithm>
#include <array>

#include "client/terminal/text/refusals.hpp"

namespace weiqian::terminal {
namespace {

constexpr auto term_phrases = std::to_array<Phrase>({
    {"online", "online", "在线"},
    {"private", "private", "私人桌"},
    {"local", "local", "同屏"},
    {"solo", "solo", "单人"},
    {"finished", "played out", "终局"},
    {"last_seat", "only one player was left", "只剩一家"},
    {"abandoned", "abandoned", "已放弃"},
    {"expired", "expired", "已过期"},
    {"adjudicated", "ended by the organiser", "主办方按当前比分结束"},
    {"quit", "left", "离桌"},
    {"idle", "timed out", "超时"},
    {"no_show", "did not come", "缺席"},
    {"attested", "attested", "有记载"},
    {"kin", "kin", "旁证"},
    {"filled", "filled", "补定"},
    {"house", "house", "自定"},
    {"common", "common", "通行"},
    {"chosen", "chosen", "选定"},
});

constexpr auto emote_phrases = std::to_array<Phrase>({
    {"hello", "Hello!", "你好！"},
    {"good_luck", "Good luck!", "祝你好运！"},
    {"well_played", "Well played!", "好手气！"},
    {"wow", "Wow!", "哇！"},
    {"oops", "Oops!", "哎呀！"},
    {"hurry", "Hurry up!", "快点呀！"},
    {"thanks", "Thanks!", "谢谢！"},
    {"happy_new_year", "Happy New Year!", "新年快乐！"},
});

std::string cause_text(Language say, sdk::Cause cause, const std::string& detail) {
  // A close frame's reason is in English.
  const std::string why = detail.empty() || say.chinese ? "" : " (" + detail + ")";
  switch (cause) {
    case sdk::Cause::unreachable: return say("Cannot reach the server", "连不上服务器") + why;
    case sdk::Cause::silent: return say("The server stopped answering", "服务器没有回应");
    case sdk::Cause::restarting: return say("The server is restarting", "服务器正在重启");
    case sdk::Cause::busy: return say("The server is busy", "服务器正忙") + why;
    case sdk::Cause::moved: return say("The table is on another node", "这张桌在另一个节点上");
    case sdk::Cause::replaced: return say("This player has connected from elsewhere", "这位玩家已在别处连接");
    case sdk::Cause::expelled:
      return say("The server closed the connection", "服务器关闭了连接：可能是在别处退出了登录、被封禁，或请求过多") +
             why;
    case sdk::Cause::lost:
    case sdk::Cause::refused: break;
  }
  return say("The connection was lost", "连接已断开");
}

}  // namespace

std::string look_up(std::span<const Phrase> phrases, Language say, std::string_view name, std::string_view otherwise) {
  const auto found = std::ranges::find(phrases, name, &Phrase::name);
  return std::string(found == phrases.end() ? otherwise : say.chinese ? found->zh : found->en);
}

std::string term(Language say, std::string_view name, std::span<const Phrase> game_terms) {
  return look_up(game_terms, say, name, look_up(term_phrases, say, name, name));
}

std::string emote_text(Language say, std::string_view emote) { return look_up(emote_phrases, say, emote, emote); }

std::string occupant_name(Language say, const sdk::SeatState& seat) {
  constexpr std::string_view bot_prefix = "Bot ";
  if (seat.deleted) return say("(deleted)", "（已注销）");
  if (!seat.bot || !seat.name.starts_with(bot_prefix)) return seat.name;
  return say("Bot {}", "机器人{}", seat.name.substr(bot_prefix.size()));
}

std::string name_list(Language say, const std::vector<std::string>& names) { return join(names, say(", ", "、")); }

std::string interruption_text(Language say, const sdk::Interrupted& interruption) {
  // The server's own reason helps a player; a socket's error text does not.
  const std::string detail = interruption.cause == sdk::Cause::busy ? interruption.detail : "";
  const std::string cause = interruption.error ? refusal_text(say, interruption.error.without("retry_in_ms"))
                                               : cause_text(say, interruption.cause, detail);
  return say("{}. Reconnecting…", "{}，正在重连…", cause);
}

std::string ending_text(Language say, const sdk::Ended& ended, const std::string& server) {
  if (ended.error) return refusal_text(say, ended.error);
  if (ended.cause != sdk::Cause::unreachable) return cause_text(say, ended.cause, ended.detail);
  const std::string cure = ended.detail.starts_with("bad certificate")
                               ? say("If it has its own authority, name that with --ca-file.",
                                     "如果它用自己的证书机构，请用 --ca-file 指定。")
                               : say("Start one with weiqian-server, or name another with --server.",
                                     "请用 weiqian-server 启动一个，或用 --server 指定别的地址。");
  return say("Cannot reach a server at {} ({}). {}", "连不上 {} 上的服务器（{}）。{}", server, ended.detail, cure);
}

std::string totals_text(Language say, const std::string& game_name, const JsonValue& stats) {
  return say("{} record: games {}, wins {}, losses {}, win rate {:.1f}%", "{}战绩：{} 局，{} 胜，{} 负，胜率 {:.1f}%",
             game_name, stats["games"].integer(), stats["wins"].integer(), stats["losses"].integer(),
             100 * stats["win_rate"].real());
}

std::string clock_text(Duration left) {
  const auto seconds = std::chrono::ceil<std::chrono::seconds>(std::max(left, Duration())).count();
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::string move_time_text(Language say, Duration time) {
  return say("Time for each move: {}", "每步限时：{}",
             time == Duration() ? say("no limit", "不限时") : clock_text(time));
}

}  // namespace weiqian::terminal
