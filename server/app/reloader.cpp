#include "server/app/reloader.hpp"

#include <pthread.h>

#include <csignal>

namespace weiqian::app {
namespace {

sigset_t hangup_alone() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGHUP);
  return signals;
}

}  // namespace

void Reloader::hold_signal() {
  const sigset_t signals = hangup_alone();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

Reloader::Reloader(Config config, const games::Registry& bundled, Actions actions)
    : config_(std::move(config)),
      bundled_(bundled),
      actions_(std::move(actions)),
      thread_([this](const std::stop_token& stop) {
        const sigset_t signals = hangup_alone();
        for (int number = 0; sigwait(&signals, &number) == 0 && !stop.stop_requested();) reload();
      }) {}

Reloader::~Reloader() {
  thread_.request_stop();
  pthread_kill(thread_.native_handle(), SIGHUP);
}

void Reloader::reload() try {
  Config config = config_;
  ConfigChanges changes = reconfigure(config, actions_.read_config());
  actions_.apply({config, read_rulesets(bundled_, config.rulesets), std::move(changes)});
  config_ = std::move(config);
} catch (const std::exception& fault) {
  actions_.refuse(fault.what());
}

}  // namespace weiqian::app
