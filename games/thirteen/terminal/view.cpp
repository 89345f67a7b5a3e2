// Thirteen in the terminal: its narration, its keys and its module.

#include <algorithm>

#include "games/thirteen/terminal/drawing.hpp"

namespace weiqian::terminal::cards {
namespace {

constexpr auto refusals = std::to_array<Phrase>({
    {"card_not_held", "One of those cards is not in your hand", "有一张牌不在你手里"},
    {"card_repeated", "A card has been used twice", "有一张牌用了两次"},
    {"ties_need_banker", "Ties can go to the banker only where there is one", "有庄家的玩法才能把平局算给庄家"},
    {"no_banker", "This table has no banker", "这张桌没有庄家"},
    {"not_staking", "The time for stakes is over", "已经过了下倍数的时候"},
    {"not_arranging", "There are no cards to set now", "现在没有牌要摆"},
    {"banker_does_not_stake", "The banker names no multiplier", "庄家不用下倍数"},
    {"already_staked", "You have named your multiplier", "你已经下过倍数了"},
    {"already_arranged", "You have set this hand", "这一手你已经出牌了"},
});

class CardView final : public TypedView<CardState> {
 public:
  using TypedView::TypedView;

  Lines load(const JsonValue& state) override {
    state_ = CardState::read(state);
    return catch_up({});
  }

  Lines follow(const JsonValue& event) override {
    state_.apply(event);
    if (event.type() == "showdown" && full_screen_) overlay_ = Overlay::showdown;
    return catch_up(narrate(event));
  }

  Lines hear(const JsonValue& reply) override {
    if (reply.type() == "replay") replay_ = reply;
    if (reply.type() != "hint" || !awaits_move()) return {};
    std::vector<JsonValue> settings;
    for (const JsonValue& setting : reply["settings"].items()) settings.push_back(setting);
    if (settings.empty()) settings.push_back(reply.with("good_for", "points"));  // A server of release 1.0.0.
    // Asking again steps on to the next.
    const auto taken = std::ranges::find(settings, arranger_.rows(), read_rows);
    const std::size_t next =
        taken == settings.end() ? 0 : static_cast<std::size_t>(taken - settings.begin() + 1) % settings.size();
    if (!arranger_.set(read_rows(settings[next]))) return {};
    Line line(say_("Hint {} of {}: {}", "提示 {}/{}：{}", next + 1, settings.size(),
                   term(say_, settings[next]["good_for"].text(), aims)));
    if (full_screen_) return {line};
    return {line.add(say_(" (`arrange` alone sends it): ", "（只输入 `arrange` 即照此出牌）："))
                .append(rows_line(arranger_.rows()))};
  }

  std::unique_ptr<sdk::DrawChecker> draw_checker() const override { return check_deals(table_, state_); }

  bool awaits_move() const override { return !Game::turn(table_, state_).empty(); }

  bool is_modal() const override { return overlay_ != Overlay::none; }

  Bindings bindings(bool due) const override {
    if (overlay_ == Overlay::showdown) {
      return {
          {"no", std::string("q \nv") + key::escape + key::interrupt, say_("Space", "空格"), say_("go on", "继续")}};
    }
    Bindings all;
    if (overlay_ == Overlay::foul) {
      all = {{"yes", "y", "y", say_("send the foul", "照样出牌")},
             {"no", {'n', key::escape, key::interrupt}, "n", say_("set it again", "重摆")}};
      if (!full_screen_) all.push_back({"arrange"});
      return all;
    }
    if (due && state_.stage == "arranging") all = arranging_bindings();
    if (due && state_.stage == "staking") all.push_back({"stake", "12345", "1-5", say_("multiplier", "倍数")});
    if (state_.showdown) all.push_back({"showdown", "v", "v", say_("showdown", "看比牌")});
    return all;
  }

  JsonValue obey(const Command& command) override {
    const std::string_view verb = command.verb;
    overlay_ = verb == "showdown" ? Overlay::showdown : Overlay::none;
    if (verb == "hint") return sdk::request("hint");
    if (verb == "stake") return stake(command.word());
    if (verb == "yes") return arrange(arranger_.rows());
    if (verb == "arrange") {
      const Rows rows = command.words.empty() ? arranger_.rows() : parse_rows(command.words);
      // Rows that are not this hand go to the server too, which names the card or row at fault.
      if (!arranger_.set(rows) || !arranger_.fouling_row()) return arrange(rows);
      overlay_ = Overlay::foul;
    }
    if (verb == "pick") arranger_.pick(static_cast<std::size_t>(command.key - 'a'));
    if (verb == "row") arranger_.choose_row(command.key == key::down ? 1 : -1);
    if (verb == "unpick") arranger_.undo_pick();
    if (verb == "clear") arranger_.clear();
    if (verb == "sort") arranger_.switch_sorting();
    if (verb == "swap") arranger_.swap_middle_and_back();
    return {};
  }

  JsonValue automatic_move() const override {
    // Only the server knows all that another ruleset pays. In a tournament it will not say, so the usual pay must do.
    if (state_.judging && !table_.is_contest()) return sdk::request("auto").with_flag("on", true);
    return state_.stage == "staking" ? stake("1") : arrange(best_rows(state_.cards));
  }

  JsonValue unsent_move() const override {
    return arranger_.is_complete() && !arranger_.fouling_row() ? arrange(arranger_.rows()) : JsonValue();
  }

  std::string progress() const override {
    if (overlay_ == Overlay::showdown) return hand_of(state_.showdown->hand);
    return hand_of(state_.hand);
  }
  Line score(int amount) const override { return signed_points(amount).add(say_(" points", " 分")); }

  Lines panel(Size room, bool due) const override {
    return overlay_ == Overlay::showdown ? showdown_panel(table_, *state_.showdown, room, say_)
                                         : cards_panel(table_, state_, arranger_, room, due, say_);
  }

  Line status(bool /*due*/) const override {
    if (overlay_ == Overlay::foul) {
      return {say_("This hand is a foul, and pays every row. Send it anyway?", "这手牌是相公，三道全赔。仍要出牌吗？"),
              Style::red};
    }
    const bool staking = state_.stage == "staking";
    if (!awaits_move()) {
      return staking ? say_("Waiting for stakes", "等各家下倍数") : say_("Waiting for hands to be set", "等各家摆牌");
    }
    if (overlay_ == Overlay::showdown) {
      return {staking ? say_("The next hand needs your multiplier", "下一手等你下倍数")
                      : say_("Your next hand is dealt", "下一手牌已发好"),
              Style::good};
    }
    if (staking) return {say_("Name your multiplier", "请下倍数"), Style::good};
    if (arranger_.is_complete()) {
      return {say_("Send this hand? It is final", "就这样出牌吗？出了不能改"), Style::good};
    }
    return {say_("Set your hand", "请摆牌"), Style::good};
  }

 private:
  static constexpr auto aims = std::to_array<Phrase>({
      {"points", "the most points on average", "平均得分最多"},
      {"all_rows", "the best chance to win all three rows", "三道全赢的机会最大"},
      {"safety", "the least chance to lose all three rows", "最不容易三道全输"},
      {"front", "the strongest front", "头道最大"},
      {"back", "the strongest back", "尾道最大"},
  });

  enum class Overlay : std::uint8_t { none, foul, showdown };

  std::string hand_of(int hand) const { return say_("hand {} of {}", "第 {} 手，共 {} 手", hand, state_.hands); }

  /// Brings the arranger and the overlay up to the state, and adds a new hand to what is told.
  Lines catch_up(Lines told) {
    if (!std::ranges::is_permutation(state_.cards, arranger_.hand())) {
      arranger_.take_up(state_.cards, state_.judging);
      if (!state_.cards.empty() && !table_.is_done() && !full_screen_) {
        told.push_back(Line(say_("Your cards: ", "你的牌：")).append(cards_line(arranger_.hand())));
      }
    }
    if (state_.rows && *state_.rows != arranger_.rows()) arranger_.set(*state_.rows);
    const bool still_applies =
        overlay_ == Overlay::foul ? awaits_move() && !table_.is_done() : state_.showdown.has_value();
    if (!still_applies) overlay_ = Overlay::none;
    return told;
  }

  /// On the full screen, it leaves out what the panels show.
  Lines narrate(const JsonValue& event) const {
    const std::string type = event.type();
    if (type == "showdown") {
      if (!full_screen_) return showdown_lines(table_, *state_.showdown, say_);
      Lines lines{showdown_summary(table_, *state_.showdown, say_)};
      append(lines, bonus_lines(table_, *state_.showdown, say_));
      append(lines, highlight_lines(table_, *state_.showdown, say_));
      return lines;
    }
    if (type == "staking") {
      return {say_("Hand {}: {} is the banker.", "第 {} 手：{} 坐庄。", state_.hand, table_.name(*state_.banker))};
    }
    if (type == "dealt") return deal_lines();
    if (type != "staked" && (type != "arranged" || full_screen_)) return narrate_common(table_, event, say_);
    return {name_line(table_, read_seat(event["seat"]))
                .add(type == "staked" ? say_(" stakes ×{}.", " 下 {} 倍。", event["multiplier"].number())
                                      : say_(" has set their hand.", " 摆好了。"))};
  }

  Lines deal_lines() const {
    Lines lines{say_("Hand {} of {} is dealt.", "第 {} 手已发牌，共 {} 手。", state_.hand, state_.hands)};
    const std::vector<Cards> deal = replay_ ? deal_in(replay_, state_.hand) : std::vector<Cards>();
    for (Seat seat = 0; seat < std::min(deal.size(), table_.seats.size()); ++seat) {
      if (table_.seats[seat].left) continue;
      lines.push_back(Line("  ").append(name_line(table_, seat)).add("  ").append(cards_line(deal[seat])));
    }
    return lines;
  }

  Bindings arranging_bindings() const {
    Bindings all{
        {"pick", "abcdefghijklm", "a-m", say_("place", "放牌")},
        {"row", {key::up, key::down, '\t'}, "↑↓", say_("row", "选道")},
        {"unpick", {key::backspace, 'u'}, "u", say_("undo", "撤销")},
        {"clear", "x", "x", say_("clear", "清空")},
        {"swap", "w", "w", say_("swap", "换中尾")},
        {"sort", "s", "s", arranger_.sorted_by_suit() ? say_("by rank", "按点数") : say_("by suit", "按花色")}};
    if (arranger_.is_complete() || !full_screen_) {
      all.insert(all.begin(), {"arrange", "\n", say_("Enter", "回车"), say_("send", "出牌")});
    }
    if (!table_.is_contest()) all.push_back({"hint", "?/", "?", say_("hint", "提示")});
    return all;
  }

  JsonValue stake(const std::string& multiplier) const {
    return with_number(sdk::request("stake").with("hand", state_.hand), "multiplier", multiplier);
  }

  JsonValue arrange(const Rows& rows) const { return Game::request(state_, Arrange{rows[0], rows[1], rows[2]}); }

  JsonValue replay_;  // The one being retold, if any.
  Arranger arranger_;
  Overlay overlay_ = Overlay::none;
};

}  // namespace
}  // namespace weiqian::terminal::cards

namespace weiqian::terminal {

const GameModule& thirteen_module() {
  static const cards::Cards dragon{"As", "Kh", "Qc", "Jd", "Ts", "9h", "8c", "7d", "6s", "5h", "4c", "3d", "2s"};
  static const GameModule module{.game = "thirteen",
                                 .open_view = open_view<cards::CardView>,
                                 .commands = {"stake 1-5", "arrange FRONT / MIDDLE / BACK", "hint", "yes", "no"},
                                 .terms = cards::terms,
                                 .refusals = cards::refusals,
                                 .emblem = {Line("   ").append(cards::cards_line(dragon))},
                                 .write_tables = cards::write_rule_tables};
  return module;
}

}  // namespace weiqian::terminal
