#pragma once

// One game, from asking for a table to its end. Like Session it has no socket and no clock.

#include <stdexcept>

#include "sdk/cpp/client.hpp"
#include "sdk/cpp/entry.hpp"
#include "sdk/cpp/fairness_verifier.hpp"

namespace weiqian::sdk {

/// There is no way to go on: the link is lost for good, or the server refused something that a retry cannot mend.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& text, const JsonValue& refusal = {})
      : std::runtime_error(text), code(refusal["code"].text()), reason(refusal["reason"].text()) {}

  static Error of_refusal(const std::string& request, const JsonValue& refusal);
  static Error of_link(const Ended& ended);

  std::string code;  // These two are the refusal's, if there was one.
  std::string reason;
};

/// How a game finished for this player.
struct Outcome {
  TableState table;                // It has no `result` if the player left before the end.
  std::optional<Verdict> verdict;  // On the dice or cards. It comes with the result, which reveals the secret.

  /// By running out of time, or by losing the seat in some other way.
  bool left() const { return table.me()->left; }
  bool won() const;
  bool cheated() const { return verdict && !verdict->sound; }
};

/// What a GameFlow needs of a game and of its player. Player makes one from a game's types.
class GameBinding {
 public:
  virtual ~GameBinding() = default;

  virtual std::string_view game() const = 0;
  virtual TableState& table() = 0;
  virtual std::unique_ptr<DrawChecker> draw_checker() const = 0;
  /// These keep the game's own state.
  virtual void load(const JsonValue& state) = 0;
  virtual void apply(const JsonValue& event) = 0;
  virtual void changed() = 0;
  /// Names the move that is due from this player, differently from all others of the game. Empty if none is.
  virtual std::string turn() const = 0;
  virtual JsonValue decide() = 0;
};

class GameFlow {
 public:
  GameFlow(GameBinding& binding, Entry entry, std::string entropy)
      : binding_(binding), table_(binding.table()), entry_(std::move(entry)), entropy_(std::move(entropy)) {}

  /// For a flow that begins on a link that is already up: the player has a seat at this table.
  void go_to(const std::string& table);
  /// Throws an Error.
  void hear(const ClientEvent& event, Time now);
  /// The request to send now, or null. One is on its way at a time.
  JsonValue next_request(Time now);
  /// When next_request() may have one without anything being heard.
  Time wake_time(Time now) const { return now < not_before_ ? not_before_ : Time::max(); }
  std::optional<Outcome> outcome() const;

 private:
  void on_message(const Received& received, Time now);
  void on_welcome(const Received& welcome);
  void on_snapshot(const JsonValue& snapshot);
  void on_event(const JsonValue& event);
  void on_refusal(const Received& refusal, Time now);
  JsonValue due_request();
  bool is_seated() const { return verifier_.has_value(); }

  GameBinding& binding_;
  TableState& table_;
  Entry entry_;
  std::string entropy_;
  std::optional<FairnessVerifier> verifier_;

  bool in_step_ = false;  // Signed in, and with no events still to catch up on.
  std::int64_t caught_up_at_ = 0;
  bool queued_ = false;
  std::string to_resume_;   // The table whose snapshot is wanted.
  std::string unanswered_;  // The type of the request that is on its way.
  Time not_before_;
  std::string decided_turn_;
  JsonValue decided_move_;  // Sent again if need be, so that the player is asked once a turn.
};

}  // namespace weiqian::sdk
