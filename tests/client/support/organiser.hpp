#pragma once

#include "server/core/tournaments/director.hpp"
#include "tests/client/support/player.hpp"

namespace weiqian::terminal {

/// Runs one tournament through the rig's store, as `weiqian-server admin tournament` does.
class Organiser {
 public:
  Organiser(test::Rig& rig, const std::string& settings)
      : rig_(rig),
        view_(director().create(core::read_tournament_settings(json(settings).with("name", "中秋杯").json(),
                                                               rig.registry, rig.settings.idle_timeout),
                                secrets_, std::nullopt)) {}

  const std::string& code() const { return view_->tournament.code; }
  /// The request that enters it.
  std::string entry() const { return sdk::request("enter_tournament").with("code", code()).dump(); }
  const core::Tournament& tournament() { return (view_ = director().find(code(), view_))->tournament; }

  void start() { director().start(view_, secrets_, std::nullopt, std::nullopt); }
  void remove(const core::PlayerId& player) { director().remove(view_, player); }
  void call_off() { director().cancel(view_); }

 private:
  core::Director director() { return {rig_.store, rig_.now}; }

  test::Rig& rig_;
  test::SeededSecrets secrets_{2};
  core::ViewPtr view_;
};

}  // namespace weiqian::terminal
