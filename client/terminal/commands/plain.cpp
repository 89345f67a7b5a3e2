// Play in lines: sentences out, commands in. For pipes, scripts and screen readers.

#include <unistd.h>

#include <deque>

#include "client/terminal/commands/table_session.hpp"
#include "client/terminal/system/console.hpp"

namespace weiqian::terminal {
namespace {

/// Reads standard input only when no whole line is in hand, so an endless pipe is no burden.
class LineInput {
 public:
  explicit LineInput(bool open) : open_(open) {}

  int descriptor() const { return open_ && lines.empty() ? STDIN_FILENO : -1; }
  bool is_spent() const { return !open_ && lines.empty(); }

  void read_more() {
    std::array<char, 1024> block{};
    const ssize_t size = read(STDIN_FILENO, block.data(), block.size());
    if (size < 0 && (errno == EINTR || errno == EAGAIN)) return;
    open_ = size > 0;
    for (const char byte : std::string_view(block.data(), open_ ? static_cast<std::size_t>(size) : 0)) {
      if (byte == '\n') lines.push_back(std::exchange(partial_, {}));
      if (byte != '\n' && partial_.size() < block.size()) partial_ += byte;
    }
    if (!open_ && !partial_.empty()) lines.push_back(std::exchange(partial_, {}));
  }

  std::deque<std::string> lines;

 private:
  bool open_;
  std::string partial_;
};

class PlainPlayer {
 public:
  PlainPlayer(TableSession& session, std::FILE* stream)
      : session_(session),
        controller_(session.controller()),
        scene_(controller_.scene()),
        stream_(stream),
        typed_(isatty(STDIN_FILENO) != 0),
        // Reading the terminal would stop an automatic player that runs in the background.
        input_(!typed_ || !scene_.automatic) {}

  void run() {
    while (!controller_.has_quit()) {
      if (session_.exchange(Time::max(), input_.descriptor())) input_.read_more();
      flush();
      const Time now = sdk::now();
      while (!input_.lines.empty() && !controller_.has_quit() && take_command(now)) input_.lines.pop_front();
      controller_.advance(now);
      flush();
      if (controller_.has_quit() || (controller_.awaits_command() && is_finished(now))) return;
      prompt(now);
    }
  }

  void flush() { print(controller_.take_lines(), stream_); }

 private:
  bool is_game_done() const { return scene_.at_table() && scene_.table->is_done(); }

  /// Whether the first line has been dealt with. A piped command waits for its moment, so scripts can be written ahead.
  bool take_command(Time now) {
    const std::optional<Command> command = parse_command(scene_, input_.lines.front());
    const bool on_offer = command && is_on_offer(scene_, command->verb);
    if (!typed_ && !controller_.may_send(now)) return false;
    if (!typed_ && !on_offer && scene_.between_games()) return false;
    if (!typed_ && command && !on_offer && (!controller_.awaits_command() || is_game_done())) return false;
    const bool result_is_due = is_game_done() && !scene_.in_tournament() && !controller_.awaits_command();
    if (!typed_ && on_offer && result_is_due) return false;
    if (on_offer) {
      controller_.obey(*command);
    } else {
      const std::string text =
          scene_.say("\"{}\" is not one of: {}", "“{}”不在可用命令之中：{}",
                     command ? std::string(command->verb) : input_.lines.front(), command_list(scene_));
      print({{text, Style::red}}, stream_);
    }
    prompted_ = false;
    return true;
  }

  bool is_finished(Time now) const {
    if (scene_.between_games()) return true;
    // Moves that are left over once the game is done can never be made.
    if (!input_.lines.empty()) return is_game_done() && controller_.may_send(now);
    if (is_game_done() && scene_.table->me() == nullptr) return true;
    if (!input_.is_spent() && !scene_.automatic) return false;
    if (scene_.at_table()) return true;
    throw Failure(scene_.say("No game was played. Nobody answered: {}", "没有进行对局。无人回答：{}",
                             status_line(scene_, now).text()));
  }

  void prompt(Time now) {
    const bool due = controller_.awaits_command() && input_.lines.empty();
    if (due && !prompted_) {
      print({status_line(scene_, now).add("  [" + command_list(scene_) + "]", Style::faint)}, stream_);
    }
    prompted_ = due;
  }

  TableSession& session_;
  Controller& controller_;
  const Scene& scene_;
  std::FILE* stream_;
  bool typed_;
  LineInput input_;
  bool prompted_ = false;
};

}  // namespace

void run_plain(TableSession& session, std::FILE* stream) {
  PlainPlayer player(session, stream);
  try {
    player.run();
  } catch (const Failure&) {
    player.flush();
    throw;
  }
}

}  // namespace weiqian::terminal
