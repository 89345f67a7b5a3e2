#pragma once

#include <atomic>
#include <memory>
#include <type_traits>

#include "protocol/reasons.hpp"
#include "server/core/runtime/ports.hpp"
#include "server/core/runtime/settings.hpp"
#include "server/core/runtime/task.hpp"
#include "server/core/runtime/timeline.hpp"
#include "server/core/storage/live_settings.hpp"

namespace weiqian::games {
class Registry;
}

namespace weiqian::core {

inline Refusal unavailable(Reason reason, const std::string& cause) { return {reason, cause, std::chrono::seconds(1)}; }

inline Refusal failure_of(Lane lane, StoreFault fault = StoreFault::away) {
  if (lane == Lane::passwords || lane == Lane::search || lane == Lane::jwks) {
    return unavailable(reasons::server_busy, "the server is too busy just now");
  }
  if (fault == StoreFault::disk_full) return unavailable(reasons::storage_full, "the server's disk is full");
  if (fault == StoreFault::other) return unavailable(reasons::storage_failed, "the database answered with an error");
  return unavailable(reasons::database_away, "the database is not answering, or takes no writes");
}

/// A job's value, or what to tell whoever waits for it.
template <typename Answer>
using Attempt = std::variant<Answer, Refusal>;

/// What every part of the core shares.
struct Context : Ports {
  /// A reload replaces these two, so work for another thread takes a copy of what it needs.
  Settings settings;
  std::shared_ptr<const games::Registry> registry;
  Timeline timeline;
  /// Once set, no request is taken and no clock acts.
  bool stopping = false;
  /// The address whose request is being served, if it is one that waits. The TaskScope keeps it.
  std::string_view owner;
  LiveSettings live_settings;

  void log(LogEntry::Level level, std::string_view message, std::string_view table = {}, std::string_view player = {}) {
    observer.log({level, message, table, player});
  }

  void check_not_stopping() const {
    if (stopping) throw unavailable(reasons::server_busy, "the server is stopping");
  }

  /// Runs `work(stores)` on a worker, then `then` on the loop with its value, or with nothing if it failed.
  /// `work` must own all that it touches.
  template <typename Work, typename Then>
  void run(Lane lane, Work work, Then then, std::string_view on_behalf_of = {}) {
    using Answer = std::optional<std::invoke_result_t<Work&, Stores&>>;
    auto answer = std::make_shared<Answer>();
    workers.submit(
        lane, on_behalf_of, [work = std::move(work), answer](Stores& stores) { answer->emplace(work(stores)); },
        // A job that was given up on may still be running, so its answer is not to be touched.
        [then = std::move(then), answer](bool succeeded) { then(succeeded ? std::move(*answer) : Answer()); });
  }

  /// As run(), but `then` gets an Attempt: with the Refusal that `work` throws, or `unavailable` if the worker failed.
  template <typename Work, typename Then>
  void attempt(Lane lane, Work work, Then then, std::string_view on_behalf_of = {}) {
    using Outcome = Attempt<std::invoke_result_t<Work&, Stores&>>;
    auto fault = std::make_shared<std::atomic<StoreFault>>(StoreFault::away);
    run(
        lane,
        [work = std::move(work), fault](Stores& stores) -> Outcome {
          try {
            return work(stores);
          } catch (const Refusal& refusal) {
            return refusal;
          } catch (const StoreError& error) {
            *fault = error.fault();
            throw;
          }
        },
        [then = std::move(then), lane, fault](std::optional<Outcome> outcome) {
          then(outcome ? std::move(*outcome) : Outcome(failure_of(lane, *fault)));
        },
        on_behalf_of);
  }

  /// As attempt(), for a task to await.
  template <typename Work, typename Answer = std::invoke_result_t<Work&, Stores&>>
  Future<Answer> ask(Lane lane, Work work) {
    Future<Answer> future;
    attempt(
        lane, std::move(work),
        [future](Attempt<Answer> outcome) {
          if (outcome.index() == 1) return future.refuse(std::get<1>(outcome));
          future.resolve(std::move(std::get<0>(outcome)));
        },
        owner);
    return future;
  }
};

}  // namespace weiqian::core
