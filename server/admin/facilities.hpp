#pragma once

#include "server/api/call.hpp"
#include "server/store/admin/admin.hpp"

namespace weiqian::admin {

/// What the admin routes have besides the core's Services.
struct Facilities {
  store::Admin& store;  // For the admin lane alone.

  /// Runs `work(store)` on the admin lane, in the name of the call's key. `work` must own all that it touches.
  template <typename Work>
  auto ask(const api::Call& call, Work work) {
    auto job = [&admin = store, actor = call.key.value().actor(), work = std::move(work)](core::Stores& /*stores*/) {
      admin.act_as(actor);
      return work(admin);
    };
    return call.services.context.ask(core::Lane::admin, std::move(job));
  }
};

}  // namespace weiqian::admin
