#include "sdk/cpp/fairness_verifier.hpp"

#include <algorithm>
#include <random>

#include "protocol/fairness/fair_stream.hpp"

namespace weiqian::sdk {

std::string fresh_entropy() {
  std::random_device source("/dev/urandom");
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

void FairnessVerifier::see_snapshot() {
  story_changed_ = story_changed_ || table_.commitment != commitment_;
  // A server that crashed before the start has forgotten who was ready, and is told again.
  if (!table_.started && table_.me() != nullptr && !table_.me()->ready) own_entropy_.reset();
  if (!table_.started) return;
  see_entropy();
  if (draws_) draws_->see_snapshot();
}

void FairnessVerifier::see_event(const JsonValue& event) {
  if (event.type() == "started") see_entropy();
  if (draws_) draws_->see_event(event);
}

void FairnessVerifier::see_entropy() {
  if (entropy_.empty()) entropy_ = table_.entropy;
  story_changed_ = story_changed_ || table_.entropy != entropy_;
}

Verdict FairnessVerifier::verdict(Language say) const {
  if (const std::string found = fault(say); !found.empty()) return Verdict::failed(say, found);
  if (table_.scripted && !script_) {
    return {true, say("This table was scripted, so its luck was not checked.", "这是脚本桌，未验证随机结果。")};
  }
  std::string text = draws_ ? draws_->summary(say) : say("The secret matches the commitment", "密钥与承诺相符");
  if (script_) text += say(", apart from what was scripted", "，脚本指定的除外");
  if (table_.me() != nullptr && !entropy_.empty()) {
    text += own_entropy_ ? say(", with your own entropy", "，其中有你的随机数")
                         : say(", but not your own entropy", "，但未能核对你的随机数");
  }
  text += say(".", "。");
  if (!draws_) text += say(" This program cannot check the draws of this game.", "本程序无法核对这个游戏的随机结果。");
  return {true, text};
}

std::string FairnessVerifier::fault(Language say) const {
  if (story_changed_) return say("the commitment or entropy changed during the game", "承诺或随机数在对局中变了");
  const std::optional<Secret> secret = from_hex(table_.result->secret);
  if (!secret || commitment_to(*secret) != commitment_) {
    return say("the secret does not match the commitment", "密钥与承诺不符");
  }
  if (entropy_.empty() && (!draws_ || draws_->saw_nothing())) return {};
  if (entropy_.size() != table_.seats.size() || !std::ranges::all_of(entropy_, is_valid_entropy)) {
    return say("the seats' entropy is malformed", "各家的随机数格式不对");
  }
  if (own_entropy_ && std::ranges::any_of(table_.you, [&](Seat seat) { return entropy_.at(seat) != own_entropy_; })) {
    return say("your entropy was not used", "你的随机数没有被采用");
  }
  if (!draws_ || (table_.scripted && !script_)) return {};
  FairStream stream(*secret, entropy_);
  return draws_->fault(stream, script_, say);
}

}  // namespace weiqian::sdk
