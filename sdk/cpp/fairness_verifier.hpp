#pragma once

// Checks a game's luck against its commitment, by the published derivation and nothing of the server's code.

#include "protocol/fairness/chance.hpp"
#include "sdk/cpp/table_state.hpp"

namespace weiqian::sdk {

struct Verdict {
  bool sound = true;
  std::string text;

  static Verdict failed(Language say, const std::string& fault) {
    return {false, say("VERIFICATION FAILED: {}.", "验证失败：{}。", fault)};
  }
};

/// A string for `ready`, from the system's random numbers.
std::string fresh_entropy();

/// A game's part of the check: it remembers the dice or cards that it saw, and draws them again.
class DrawChecker {
 public:
  virtual ~DrawChecker() = default;

  /// Each is called once the game's state has taken in the message. Events may have been missed before a snapshot.
  virtual void see_snapshot() = 0;
  virtual void see_event(const JsonValue& event) = 0;

  virtual bool saw_nothing() const = 0;
  /// The first thing seen that neither the script nor the chance gives; or else empty.
  virtual std::string fault(Chance& chance, const JsonValue& script, Language say) const = 0;
  /// Says what was verified, with no full stop.
  virtual std::string summary(Language say) const = 0;
};

/// Remembers what one table showed as it happened, to hold against the secret once that is out.
class FairnessVerifier {
 public:
  /// With no `draws`, only the commitment and the entropy are checked. A replay gives the sandbox's `script`, without
  /// which a scripted table cannot be checked.
  FairnessVerifier(const TableState& table, std::unique_ptr<DrawChecker> draws, JsonValue script)
      : table_(table), draws_(std::move(draws)), script_(std::move(script)), commitment_(table.commitment) {}

  /// Each is called once the table has taken in the message.
  void see_snapshot();
  void see_event(const JsonValue& event);
  /// The server has accepted this entropy from this client, so `started` must hold it.
  void expect_entropy(std::string entropy) { own_entropy_ = std::move(entropy); }

  /// For a table that has a result.
  Verdict verdict(Language say) const;

 private:
  void see_entropy();
  std::string fault(Language say) const;

  const TableState& table_;
  std::unique_ptr<DrawChecker> draws_;
  JsonValue script_;
  std::string commitment_;
  std::optional<std::string> own_entropy_;
  std::vector<std::string> entropy_;
  bool story_changed_ = false;
};

}  // namespace weiqian::sdk
