#include <poll.h>
#include <unistd.h>

#include "client/terminal/commands/table_session.hpp"

namespace weiqian::terminal {
namespace {

/// Often enough for the countdowns to look even.
constexpr Duration repaint_interval{250};

bool terminal_hung_up() {
  pollfd input{STDIN_FILENO, 0, 0};
  return poll(&input, 1, 0) > 0;
}

}  // namespace

void run_full_screen(TableSession& session, const Display& display) {
  Controller& controller = session.controller();
  const Scene& scene = controller.scene();
  while (!controller.has_quit() && !terminal_hung_up()) {
    display.paint(draw_screen(scene, Display::size(), sdk::now()));
    const bool was_waiting = scene.activity == Activity::queued || (scene.in_tournament() && !scene.is_playing());
    session.exchange(sdk::now() + repaint_interval, STDIN_FILENO);
    if (was_waiting && scene.is_playing()) Display::ring();
    controller.take_lines();
    for (const char pressed : Display::read_keys()) {
      if (const std::optional<Command> command = command_for_key(scene, pressed)) controller.obey(*command);
    }
    controller.advance(sdk::now());
  }
}

}  // namespace weiqian::terminal
