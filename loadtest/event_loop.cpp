#include "loadtest/event_loop.hpp"

#include <sys/timerfd.h>
#include <unistd.h>

#include <csignal>
#include <system_error>
#include <utility>

namespace weiqian::load {
namespace {

constexpr Duration between_samples{1000};
/// When thousands are due at once, what has already come in still gets its turn.
constexpr Duration alarm_time_per_turn{1};

volatile std::sig_atomic_t interrupted = 0;

}  // namespace

/// Ends the poller's wait on time. Its own timeout is in whole milliseconds, which would count as latency.
class EventLoop::Waker {
 public:
  static constexpr std::uint64_t token = UINT64_MAX;

  explicit Waker(net::Poller& poller)
      : descriptor_(timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC)), owner_(descriptor_, poller, token) {
    if (!owner_.watch()) throw std::system_error(errno, std::generic_category(), "cannot make a timer");
  }

  void set(Time due) {
    if (std::exchange(due_, due) == due) return;
    const auto seconds = std::chrono::floor<std::chrono::seconds>(due.time_since_epoch());
    const itimerspec setting{.it_value = {seconds.count(), (due.time_since_epoch() - seconds).count()}};
    timerfd_settime(descriptor_, TFD_TIMER_ABSTIME, &setting, nullptr);
  }

 private:
  int descriptor_;
  net::Socket owner_;
  Time due_;
};

EventLoop::EventLoop(const Scenario& scenario, const ShowProgress& show_progress)
    : context(scenario), show_progress_(show_progress), waker_(std::make_unique<Waker>(context.poller)) {
  for (const sdk::Address& server : scenario.servers) context.endpoint(server);
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { interrupted = 1; });
}

EventLoop::~EventLoop() = default;

void EventLoop::add(std::unique_ptr<SimulatedClient> client) {
  const Scenario& scenario = context.scenario;
  const auto all = static_cast<std::int64_t>(scenario.connections());
  client->wake_at(start_ + Clock::duration(scenario.ramp) * std::ssize(clients_) / all);
  clients_.push_back(std::move(client));
}

bool EventLoop::go_until(Time end, std::string_view phase, const std::function<bool()>& done) {
  if (!before_) before_ = read();
  const auto goes_on = [&] { return interrupted == 0 && context.finished < clients_.size() && !done(); };
  while (context.now < end && goes_on()) {
    const Time pause = std::min(end, context.now + between_samples);
    while (context.now < pause && goes_on()) turn(pause);
    for (const auto& client : clients_) client->check_patience();
    const Sample sample = read();
    if (context.stats.measuring) samples_.push_back(sample);
    show_progress_(phase, sample);
  }
  return done();
}

void EventLoop::start_measuring() {
  context.stats.measuring = true;
  samples_ = {read()};
}

void EventLoop::stop_measuring() {
  if (samples_.size() == 1) samples_.push_back(read());
  context.stats.measuring = false;
}

RunResult EventLoop::finish() {
  RunStats& stats = context.stats;
  context.finishing = true;
  interrupted = 0;
  for (const auto& client : clients_) client->finish();
  go_until(context.now + context.scenario.patience, "checking results", [] { return false; });
  if (const std::size_t left = clients_.size() - context.finished) stats.errors["a player could not finish"] = left;
  if (const std::size_t left = stats.arrival.waiting()) stats.errors["a player never got to play"] = left;
  return {stats, *before_, samples_};
}

Sample EventLoop::read() const {
  const RunStats& stats = context.stats;
  Sample sample{.since_start = Clock::now() - start_,
                .players_arrived = context.scenario.connections() - stats.arrival.waiting(),
                .moves = stats.moves,
                .server = usage_of(context.scenario.server_pid),
                .database = usage_of(context.scenario.database_pid),
                .generator = usage_of(getpid())};
  for (const auto& [what, count] : stats.errors) sample.errors += count;
  return sample;
}

void EventLoop::turn(Time latest) {
  auto& alarms = context.alarms;
  waker_->set(alarms.empty() ? latest : std::min(latest, alarms.top().due));
  for (const net::Poller::Ready& ready : context.poller.wait(between_samples)) {
    context.now = Clock::now();
    if (ready.token != Waker::token) clients_[ready.token]->polled(ready);
  }
  context.now = Clock::now();
  const Time enough = context.now + alarm_time_per_turn;
  for (; context.now < enough && !alarms.empty() && alarms.top().due <= context.now; context.now = Clock::now()) {
    const RunContext::Alarm alarm = alarms.top();
    alarms.pop();
    clients_[alarm.client]->ring(alarm.due);
  }
}

}  // namespace weiqian::load
