// The commands that play or watch: who the player is, which display they get, and what is said at the end.

#include "client/terminal/commands/blocking_client.hpp"
#include "client/terminal/commands/table_session.hpp"
#include "client/terminal/system/console.hpp"
#include "protocol/names/names.hpp"
#include "protocol/refusal.hpp"

namespace weiqian::terminal {
namespace {

/// The login name, with the profile's number if it has one.
std::string suggested_name(const Profile& profile, const Context& context) {
  const std::string number = profile.name().substr(context.profile.size());
  try {
    return clean_name(clean_name(environment("USER")) + number);
  } catch (const Refusal&) {
    return context.say("Guest", "访客") + number;
  }
}

std::string ask_name(const std::string& suggestion, Language say) {
  for (;;) {
    const std::optional<std::string> typed = ask_line(say("Your name [{}]:", "你的名字 [{}]：", suggestion));
    if (!typed) throw Failure(say("No name was given.", "没有输入名字。"));
    try {
      return typed->empty() ? suggestion : clean_name(*typed);
    } catch (const Refusal& refusal) {
      print({{refusal_text(say, refusal), Style::red}}, stderr);
    }
  }
}

/// What should stay in view once the full screen has gone.
Lines farewell(const Scene& scene) {
  if (scene.in_tournament() && !scene.is_playing()) {
    const TournamentState& tournament = *scene.tournament;
    Lines lines{
        {tournament.name, Style::strong}, progress_text(tournament, scene.say), standing_line(tournament, scene.say)};
    append(lines, checking_lines(tournament, scene.say));
    return lines;
  }
  if (!scene.at_table() || !scene.table->is_done()) return {};
  Lines lines = scene.table->result ? scene.table->result_lines() : Lines{status_line(scene, sdk::now())};
  append(lines, scene.epilogue);
  if (!scene.table->result || !scene.table->started) return lines;
  lines.emplace_back(scene.say("To see it again: weiqian replay {}", "回看这一局：weiqian replay {}", scene.table->id),
                     Style::faint);
  return lines;
}

}  // namespace

int play(const Context& context, const PlayOptions& options, const std::string& name, bool plain) {
  const Language say = context.say;
  check_game(context, options.entry["game"].text(), options.mode(), options.seats_wanted());
  std::string player_name = name.empty() ? "" : clean_name(name, "--name");
  Profile profile = Profile::first_free(context.profile_root, context.server, context.profile, player_name);
  if (profile.name() != context.profile) {
    print({{say("Using the profile \"{}\", as \"{}\" is in use or is someone else.",
                "使用档案“{}”，因为“{}”正在使用或属于别人。", profile.name(), context.profile),
            Style::faint}},
          stderr);
  }
  if (player_name.empty()) player_name = profile.identity.name;
  if (player_name.empty()) {
    player_name = suggested_name(profile, context);
    if (is_interactive() && !options.automatic) {
      const BlockingClient reachable(context);  // If no server is there, say so before asking anything.
      player_name = ask_name(player_name, say);
    }
  }

  std::FILE* const stream = context.json ? stderr : stdout;
  std::unique_ptr<Display> display =
      is_interactive() && !plain && !context.json ? Display::open(colour_is_wanted()) : nullptr;
  TableSession session(context, options, std::move(profile), player_name, display != nullptr);
  const Scene& scene = session.controller().scene();
  if (display) {
    run_full_screen(session, *display);
    display.reset();
    print(farewell(scene));
  } else {
    run_plain(session, stream);
  }
  if (scene.is_playing()) {
    const std::string clock = scene.deadline ? say(" The clock runs on.", "计时不会停。") : "";
    print(
        {say("Your seat is kept: run the same command to go back.", "座位还留着：再运行同样的命令即可回来。") + clock},
        stream);
  } else if (scene.in_tournament() && scene.tournament->is_in_running()) {
    print({say("Your place is kept: run the same command again before your next round begins.",
               "名额还留着：请在你的下一轮开始前再运行同样的命令。")},
          stream);
  }
  return scene.found_cheating ? 1 : 0;
}

}  // namespace weiqian::terminal
