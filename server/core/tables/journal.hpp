#pragma once

#include <memory>
#include <vector>

#include "server/core/tables/parts/output_gate.hpp"

namespace weiqian::core {

/// How much of a table a write covers.
struct Progress {
  Version version = 0;
  std::size_t move_bytes = 0;
  std::size_t results = 0;
  Instant taken_at{};
};

struct PendingWrite {
  TableWrite write;
  Progress progress;
};

/// Whether players wait for a change to be stored.
enum class Urgency : std::uint8_t { behind, awaited };

/// Something that the journal keeps stored.
class Journalled : public std::enable_shared_from_this<Journalled> {
 public:
  virtual ~Journalled() = default;

  /// All that is not known to be stored, or nothing if it is no longer this node's to write.
  virtual std::optional<PendingWrite> unsaved() const = 0;
  virtual void saved(const Progress& progress, const WriteOutcome& outcome) = 0;
  virtual void fenced() = 0;

 private:
  friend class Journal;
  std::optional<Urgency> listed_;
};

/// Writes changed tables in batches, one batch at a time, and tries again until each is stored.
class Journal {
 public:
  /// A table holds its messages back rather than run further than this ahead of the store.
  static constexpr Duration max_unsaved_play = std::chrono::milliseconds(100);

  explicit Journal(Context& context);

  void add(Journalled& table, Urgency urgency);

  /// While paused nothing is written, so tables that wait for a write stand still.
  void set_paused(bool paused);
  /// While in doubt, another node may have any of the tables, and only a write can show that it has not.
  void set_in_doubt(bool in_doubt) { in_doubt_ = in_doubt; }
  bool in_doubt() const { return in_doubt_; }
  /// Calls `done` once nothing is left to write.
  void drain(std::function<void()> done);

  bool working() const { return !paused_ && !failure_; }
  /// Why the last write failed, if it did.
  const std::optional<Refusal>& failure() const { return failure_; }
  std::size_t unsaved_tables() const { return awaited_.size() + behind_.size() + writing_.size(); }

 private:
  struct Writing {
    std::shared_ptr<Journalled> table;
    TableId id;
    Progress progress;
  };

  void schedule();
  void write();
  void written(const Attempt<WriteOutcome>& attempt);

  Context& context_;
  std::vector<std::shared_ptr<Journalled>> awaited_;
  std::vector<std::shared_ptr<Journalled>> behind_;
  Instant behind_since_{};
  std::vector<Writing> writing_;
  Instant next_write_{};
  Timer timer_;
  bool paused_ = false;
  bool in_doubt_ = false;
  std::optional<Refusal> failure_;
  std::function<void()> on_drained_;
};

}  // namespace weiqian::core
