#pragma once

#include "server/core/tables/journal.hpp"
#include "server/core/tables/parts/results.hpp"

namespace weiqian::core {

enum class Change : std::uint8_t {
  repeatable_move,  // It would come out the same after a crash, so players may see it at once.
  move,
  header,
  unseen_header,  // Nothing that players are told of.
};

/// How much of a table is stored, and what to write next.
class Durability {
 public:
  Durability(const TableState& table, bool in_store)
      : table_(table), saved_{.move_bytes = table.play.moves().size()}, in_store_(in_store) {}

  /// Counts a change, and says whether players must wait for it to be stored.
  Urgency changed(Change change, Instant now);
  Version version() const { return version_; }
  bool all_saved() const { return saved_.version == version_; }

  /// All that is not known to be stored. `live_header` is called only if that has changed.
  PendingWrite next_write(const std::function<TableHeader()>& live_header, const Results& results, Instant now) const;
  void saved(const Progress& progress);
  void store_with_first_write(const Receipt& receipt) { receipt_ = std::make_shared<Receipt>(receipt); }

 private:
  const TableState& table_;
  Version version_ = 0;
  Version header_version_ = 0;
  Progress saved_;
  Instant unsaved_since_{};
  std::shared_ptr<const Receipt> receipt_;
  bool in_store_;
};

}  // namespace weiqian::core
