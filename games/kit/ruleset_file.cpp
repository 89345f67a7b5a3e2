#include "games/kit/ruleset_file.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <array>

#include "protocol/limits.hpp"
#include "protocol/names/names.hpp"
#include "protocol/refusal.hpp"

namespace weiqian::games {
namespace {

constexpr std::size_t identifier_max_chars = 32;
// toml++ recurses once for each part of a dotted key, with no limit of its own.
constexpr std::ptrdiff_t ruleset_max_dots = 1000;

/// Complaints quote the file, and end up in terminals and logs.
std::string without_controls(const std::string& problem) {
  std::string plain;
  for (std::size_t at = 0; at < problem.size(); ++at) {
    const auto byte = static_cast<unsigned char>(problem[at]);
    const bool is_c1 = byte == 0xC2 && static_cast<unsigned char>(problem[at + 1]) < 0xA0;
    plain += byte < 0x20 || byte == 0x7F || is_c1 ? '?' : problem[at];
    if (is_c1) ++at;
  }
  return plain;
}

std::string_view line_of(std::string_view source, std::size_t number) {
  for (; number > 1; --number) source.remove_prefix(source.find('\n') + 1);
  return source.substr(0, source.find('\n'));
}

/// What to add to the parser's own words, for the slips of a Chinese computer.
Text advice_on(const toml::parse_error& error, std::string_view source) {
  // An older Chinese Windows saves text as GBK.
  if (error.description().find("utf-8") != std::string_view::npos)
    return {"; save it as UTF-8", "；请另存为 UTF-8 编码"};
  constexpr auto lookalikes = std::to_array<std::pair<std::string_view, char>>({{"“", '"'},
                                                                                {"”", '"'},
                                                                                {"＂", '"'},
                                                                                {"‘", '\''},
                                                                                {"’", '\''},
                                                                                {"＝", '='},
                                                                                {"｛", '{'},
                                                                                {"｝", '}'},
                                                                                {"【", '['},
                                                                                {"】", ']'},
                                                                                {"［", '['},
                                                                                {"］", ']'},
                                                                                {"＃", '#'},
                                                                                {"，", ','},
                                                                                {"、", ','},
                                                                                {"\u3000", ' '}});
  const std::string_view line = line_of(source, error.source().begin.line);
  for (const auto& [mark, plain] : lookalikes) {
    if (line.find(mark) == std::string_view::npos) continue;
    return {fmt::format("; if `{}` is meant as `{}`, type it with an English keyboard", mark, plain),
            fmt::format("；如果 `{}` 本该是 `{}`，请切换到英文输入法重新输入", mark, plain)};
  }
  return {};
}

RulesetFault syntax_fault(const toml::parse_error& error, std::string_view source) {
  const bool repeats = error.description().find("redefine") != std::string_view::npos;
  const std::string in_chinese =
      repeats ? "这一项前面已经写过了" : "写法不对，请检查这一行及上一行的引号、括号、逗号和等号";
  const Text advice = advice_on(error, source);
  return {error.source().begin.line, {std::string(error.description()) + advice.en, in_chinese + advice.zh}};
}

}  // namespace

RulesetFault::RulesetFault(std::size_t line, const Text& cause)
    : BadRules((line == 0 ? "" : fmt::format("line {}: ", line)) + without_controls(cause.en)),
      line_(line),
      cause_{without_controls(cause.en), without_controls(cause.zh)} {}

std::string plain_source(std::string_view saved) {
  if (saved.starts_with("\xFF\xFE") || saved.starts_with("\xFE\xFF") || saved.find('\0') != std::string_view::npos) {
    throw RulesetFault(0, {"the file is UTF-16, or not text at all; save it as UTF-8",
                           "文件是 UTF-16 编码，或者不是文本；请另存为 UTF-8 编码"});
  }
  while (saved.starts_with("\xEF\xBB\xBF")) saved.remove_prefix(3);
  std::string source;
  for (std::size_t at = 0; at < saved.size() && source.size() <= ruleset_max_bytes; ++at) {
    if (saved.substr(at).starts_with("\r\n")) ++at;
    source += saved[at] == '\r' ? '\n' : saved[at];
  }
  if (source.size() > ruleset_max_bytes) {
    throw RulesetFault(0, {fmt::format("the file is longer than {} bytes", ruleset_max_bytes),
                           fmt::format("文件超过了 {} 字节", ruleset_max_bytes)});
  }
  return source;
}

bool is_identifier(std::string_view word) {
  return !word.empty() && word.size() <= identifier_max_chars &&
         word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string_view::npos;
}

struct Entry::Builder {
  static Entry from(const toml::node& node, std::string_view key) {
    Entry entry;
    entry.key_ = key;
    entry.line_ = node.source().begin.line;
    if (const auto* table = node.as_table()) {
      entry.kind_ = Kind::table;
      for (const auto& [name, value] : *table) entry.children_.push_back(from(value, name.str()));
      std::ranges::stable_sort(entry.children_, {}, &Entry::line_);
    } else if (const auto* array = node.as_array()) {
      entry.kind_ = Kind::list;
      for (const toml::node& item : *array) entry.children_.push_back(from(item, key));
    } else if (const auto* integer = node.as_integer()) {
      entry.kind_ = Kind::integer;
      entry.integer_ = integer->get();
    } else if (const auto* string = node.as_string()) {
      entry.kind_ = Kind::text;
      entry.text_ = string->get();
    }
    return entry;
  }
};

Entry Entry::parse(std::string_view source) {
  if (std::ranges::count(source, '.') > ruleset_max_dots) {
    throw RulesetFault(0, {fmt::format("the file holds more than {} full stops", ruleset_max_dots),
                           fmt::format("文件里的英文句点超过了 {} 个", ruleset_max_dots)});
  }
  try {
    Entry file = Builder::from(toml::parse(source), "");
    file.line_ = 0;
    return file;
  } catch (const toml::parse_error& error) {
    throw syntax_fault(error, source);
  }
}

void Entry::refuse(std::string_view problem, std::string_view in_chinese) const {
  const std::string key = "`" + key_ + "` ";
  Text cause{fmt::format("{}{}", line_ == 0 ? "the file " : key, problem), ""};
  if (!in_chinese.empty()) cause.zh = fmt::format("{}{}", line_ == 0 ? "文件" : key, in_chinese);
  throw RulesetFault(line_, cause);
}

void Entry::refuse_choice(std::string_view choices) const {
  refuse(fmt::format("must be one of {}", choices), fmt::format("必须是以下之一：{}", choices));
}

const std::vector<Entry>& Entry::members() const {
  if (!is_table()) refuse("must be a table of keys and values", "必须是一张表，由若干“项目 = 值”组成");
  return children_;
}

const Entry* Entry::find(std::string_view key) const {
  const auto member = std::ranges::find(members(), key, &Entry::key_);
  return member == children_.end() ? nullptr : &*member;
}

const Entry& Entry::at(std::string_view key) const {
  const Entry* member = find(key);
  if (member == nullptr) refuse(fmt::format("needs `{}`", key), fmt::format("缺少 `{}`", key));
  return *member;
}

void Entry::allow_only(const std::vector<std::string_view>& keys) const {
  for (const Entry& member : members()) {
    if (std::ranges::find(keys, member.key_) != keys.end()) continue;
    member.refuse(fmt::format("is not a known key; here they are {}", fmt::join(keys, ", ")),
                  fmt::format("不是可用的项目；这里可以写：{}", fmt::join(keys, ", ")));
  }
}

const std::vector<Entry>& Entry::list(std::size_t least, std::size_t most) const {
  if (kind_ != Kind::list || children_.size() < least || children_.size() > most) {
    refuse(fmt::format("must be a list of {} to {} entries", least, most),
           fmt::format("必须是列表，有 {} 到 {} 项", least, most));
  }
  return children_;
}

int Entry::integer(int least, int most) const {
  if (kind_ != Kind::integer || integer_ < least || integer_ > most) {
    refuse(fmt::format("must be a whole number from {} to {}", least, most),
           fmt::format("必须是 {} 到 {} 的整数", least, most));
  }
  return static_cast<int>(integer_);
}

const std::string& Entry::text() const {
  if (kind_ != Kind::text) refuse("must be text in quotes", "必须是用英文引号括起来的文字");
  return text_;
}

const std::string& Entry::identifier() const {
  if (!is_identifier(text())) {
    refuse(fmt::format("must be 1 to {} of a-z, 0-9, _ and -", identifier_max_chars),
           fmt::format("只能用 a-z、0-9、_ 和 -，共 1 到 {} 个字符", identifier_max_chars));
  }
  return text_;
}

Text Entry::name() const {
  const auto clean = [](const Entry& entry) {
    try {
      return clean_stored_name(entry.text(), entry.key_);
    } catch (const Refusal& refusal) {
      throw RulesetFault(entry.line_, {refusal.what(), fmt::format("`{}` 必须是 1 到 {} 个字的名称，不能含控制字符",
                                                                   entry.key_, limits::name_chars)});
    }
  };
  if (!is_table()) return {clean(*this), clean(*this)};
  allow_only({"en", "zh"});
  return {clean(at("en")), clean(at("zh"))};
}

}  // namespace weiqian::games
