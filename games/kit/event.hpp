#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/json.hpp"
#include "protocol/seat.hpp"
#include "protocol/vocabulary.hpp"

namespace weiqian::games {

/// Who is looking, and what the table's clock shows. Games have no clock of their own.
struct View {
  SeatSet seats;  // Empty for a spectator.
  std::optional<Duration> timeout;
};

/// Something that happened at a table. It stays typed until it is sent, so that keeping it for `resume` is cheap.
class Event {
 public:
  virtual ~Event() = default;

  virtual std::string_view type() const = 0;
  /// A JSON object of all but `type`, `table` and `seq`.
  virtual Json fields(const View& view) const = 0;
  /// Appends `,"key":value` for each of fields(). A hot event overrides this to skip the JSON tree.
  virtual void append_fields(std::string& out, const View& view) const;
  /// Whether fields() depends on `view.seats`.
  virtual bool is_personal() const { return false; }
  /// The seat for which this is the last event.
  virtual std::optional<Seat> leaver() const { return std::nullopt; }
};

/// Appends the whole message for an event. Neither its type nor `table` is escaped: the server's own have no need.
void append_message(std::string& out, const Event& event, std::string_view table, std::uint64_t seq, const View& view);

/// What one move, start or forfeit brought about.
struct Step {
  std::vector<std::unique_ptr<const Event>> events;
  /// True if the step would come out the same when asked for again, so that players may see it before it is stored.
  bool repeatable = false;
};

}  // namespace weiqian::games
