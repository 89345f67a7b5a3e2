#pragma once

#include <set>

#include "server/core/runtime/context.hpp"

namespace weiqian::core {

inline Refusal on_its_way() { return unavailable(reasons::table_moving, "that table is on its way here"); }
inline Refusal already_seated_at(const TableId& table) {
  return Refusal(reasons::already_seated, "you already sit at " + table).with_table(table);
}

/// Which node has a table, and which may seat a player. This is the whole of it for a single server, where nothing
/// waits on anybody; ClusterPlacement asks the other nodes.
class Placement {
 public:
  using HandedOver = std::function<void(const std::set<ConnectionId>&)>;

  explicit Placement(Context& context) : context_(context) {}
  virtual ~Placement() = default;

  /// Whether this node knows of every session and every seat, and so may answer from memory.
  virtual bool sole_node() const { return true; }
  bool is_here(const TableLocation& location) const { return location.url == context_.settings.public_url; }

  /// Ends once no other node can seat the player, or give out `new_code`. Throws a Refusal if one already has.
  virtual Task<> claim(const PlayerId& player, const TableId& table, const std::optional<std::string>& new_code);
  /// Throws a Refusal if the player sits at a table that this node does not have in memory.
  virtual Task<> check_no_seat_elsewhere(const PlayerId& player);
  /// The player will not take the seat that they claimed, and need not wait for the claim to lapse.
  virtual void release(const PlayerId& /*player*/, const TableId& /*table*/) {}
  /// Ends once no other node can open a rematch of `finished`, or else returns the one that has been opened.
  /// A seat at `table` must have been claimed.
  virtual Task<std::optional<TableLocation>> claim_rematch(const TableId& finished, const TableId& table);
  /// For a code that no table here has.
  virtual Task<std::optional<TableLocation>> locate_code(const std::string& code);
  /// For a table that is not here. It may have come by the time that this ends, so look again.
  virtual Task<FoundTable> locate(const TableId& table);
  /// Gives the tables to the other nodes, sends their viewers there, and calls `done` with those viewers.
  virtual void hand_over(const HandedOver& done) { done({}); }

  /// Call it whenever time has moved, before anything else acts.
  virtual void check_lease() {}
  /// Something may have changed on another node.
  virtual void sync_soon() {}
  /// Runs `action` once the tables that are now on their way here have come, if any may be. Their players were read
  /// from the store some time ago, so news of a player has to be acted on again.
  virtual void after_arrivals(const std::function<void()>& /*action*/) {}

 protected:
  Future<FoundTable> find_stored(const TableId& table);

  Context& context_;
};

}  // namespace weiqian::core
