#include "protocol/names/names.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>
#include <memory>

#include "protocol/json/fields.hpp"
#include "protocol/limits.hpp"

namespace weiqian {
namespace {

constexpr int nfc = UTF8PROC_STABLE | UTF8PROC_COMPOSE;
constexpr int nfkc = nfc | UTF8PROC_COMPAT;
constexpr int folded = nfkc | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::string mapped(std::string_view text, int options, std::string_view field) {
  if (text.empty()) return {};
  utf8proc_uint8_t* result = nullptr;
  const auto size = utf8proc_map(bytes_of(text), std::ssize(text), &result, static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(result, std::free);
  if (size < 0) Fields::refuse(field, "is not valid UTF-8");
  return {reinterpret_cast<const char*>(result), static_cast<std::size_t>(size)};
}

/// Calls visit(code point, its bytes) along valid UTF-8.
template <typename Visit>
void for_each_character(std::string_view text, Visit visit) {
  while (!text.empty()) {
    utf8proc_int32_t character = 0;
    const auto size = static_cast<std::size_t>(utf8proc_iterate(bytes_of(text), std::ssize(text), &character));
    visit(character, text.substr(0, size));
    text.remove_prefix(size);
  }
}

/// Persian, the Indic scripts, Mongolian and emoji are spelled with these format characters.
bool spells(utf8proc_int32_t character) {
  return character == 0x200C || character == 0x200D || character == 0x180E ||
         (character >= 0xE0020 && character <= 0xE007F);
}

bool is_control(utf8proc_int32_t character) {
  const auto category = utf8proc_category(character);
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP ||
         (category == UTF8PROC_CATEGORY_CF && !spells(character));
}

/// An invisible format character that neither spells anything nor opens or closes a run of another direction.
bool is_stray(utf8proc_int32_t character) {
  const utf8proc_property_t& property = *utf8proc_get_property(character);
  const auto is_class = [&](utf8proc_bidi_class_t bidi) { return static_cast<int>(property.bidi_class) == bidi; };
  return property.category == UTF8PROC_CATEGORY_CF && property.ignorable != 0 && !spells(character) &&
         (is_class(UTF8PROC_BIDI_CLASS_BN) || is_class(UTF8PROC_BIDI_CLASS_L) || is_class(UTF8PROC_BIDI_CLASS_R) ||
          is_class(UTF8PROC_BIDI_CLASS_AL));
}

bool draws_nothing(utf8proc_int32_t character) {
  // Unicode has no property for graphic characters whose glyph is empty: the blank Braille cell, the half fill space,
  // the stand-in for an object, two hieroglyphic blanks and the null notehead.
  constexpr std::array empty_glyphs{0x2800, 0x303F, 0xFFFC, 0x13441, 0x13442, 0x1D159};
  const bool noncharacter = (character >= 0xFDD0 && character <= 0xFDEF) || (character & 0xFFFE) == 0xFFFE;
  return utf8proc_get_property(character)->ignorable != 0 || noncharacter ||
         std::ranges::count(empty_glyphs, character) > 0;
}

bool is_visible(utf8proc_int32_t character) {
  return character != ' ' && utf8proc_charwidth(character) > 0 && !draws_nothing(character);
}

template <typename Unwanted>
std::string without(std::string_view text, Unwanted unwanted) {
  std::string rest;
  for_each_character(text, [&](auto character, std::string_view bytes) {
    if (!unwanted(character)) rest += bytes;
  });
  return rest;
}

[[noreturn]] void refuse_blank(std::string_view field) {
  Fields::refuse(field, "must hold a visible character", reasons::name_blank);
}

std::string_view without_ascii_margins(std::string_view text) {
  constexpr std::string_view blank = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blank), text.size()));
  return text.substr(0, text.find_last_not_of(blank) + 1);
}

std::string tidied(std::string_view typed, std::string_view field, std::size_t most_chars) {
  // Composed again, since a stray character may have kept a letter from its accent.
  const std::string text = mapped(without(mapped(typed, nfc, field), is_stray), nfc, field);
  std::string name;
  std::size_t characters = 0;
  bool space_due = false;
  for_each_character(without_ascii_margins(text), [&](auto character, std::string_view bytes) {
    if (is_control(character)) {
      Fields::refuse(field, fmt::format("must not hold the control character U+{:04X}", character),
                     reasons::name_has_control);
    }
    if (utf8proc_category(character) == UTF8PROC_CATEGORY_ZS) {
      space_due = !name.empty();
      return;
    }
    name.append(space_due ? " " : "").append(bytes);
    characters += space_due ? 2 : 1;
    space_due = false;
  });
  if (name.empty()) refuse_blank(field);
  if (characters > most_chars) {
    Fields::refuse(field, fmt::format("must be at most {} characters", most_chars), reasons::name_too_long);
  }
  return name;
}

std::string unless_blank(std::string name, std::string_view field) {
  if (without(name, std::not_fn(is_visible)).empty()) refuse_blank(field);
  return name;
}

}  // namespace

std::string clean_name(std::string_view typed, std::string_view field) {
  return unless_blank(clean_stored_name(typed, field), field);
}

std::string clean_title(std::string_view typed, std::string_view field) {
  return unless_blank(tidied(typed, field, limits::tournament_name_chars), field);
}

std::string clean_stored_name(std::string_view typed, std::string_view field) {
  return tidied(typed, field, limits::name_chars);
}

std::string fit_name(std::string_view given) {
  std::string spaced;
  for_each_character(mapped(without(mapped(given, nfc, "name"), is_stray), nfc, "name"),
                     [&](auto character, std::string_view bytes) {
                       if (!is_control(character) && utf8proc_category(character) != UTF8PROC_CATEGORY_ZS) {
                         spaced += bytes;
                       } else if (!spaced.empty() && !spaced.ends_with(' ')) {
                         spaced += ' ';
                       }
                     });
  std::size_t characters = 0;
  const std::string cut = without(spaced, [&](auto /*character*/) { return ++characters > limits::name_chars; });
  return without(cut, std::not_fn(is_visible)).empty() ? "" : clean_name(cut);
}

bool is_external_id(std::string_view text) {
  constexpr std::size_t most_bytes = 255;  // As for OpenID Connect's `sub`.
  const auto is_ascii_control = [](unsigned char byte) { return byte < ' ' || byte == 0x7F; };
  return !text.empty() && text.size() <= most_bytes && std::ranges::none_of(text, is_ascii_control);
}

std::string shown_part(std::string_view name) {
  std::string shown = without(mapped(name, nfc, "name"), draws_nothing);
  const auto repeats = std::ranges::unique(shown, [](char left, char right) { return left == ' ' && right == ' '; });
  shown.erase(repeats.begin(), repeats.end());
  return std::string(without_ascii_margins(shown));
}

void check_line(std::string_view text, std::string_view field, std::size_t most_bytes) {
  if (text.empty() || text.size() > most_bytes || !without(mapped(text, nfc, field), std::not_fn(is_control)).empty()) {
    Fields::refuse(field, fmt::format("must be one line of text, of 1 to {} bytes", most_bytes));
  }
}

std::string username_key(std::string_view username) { return mapped(username, folded, "username"); }

std::string normalise_password(std::string_view typed) { return mapped(typed, nfkc, "password"); }

std::string normalise_code(std::string_view typed) {
  std::string code;
  for_each_character(mapped(typed, folded, "code"), [&](auto character, std::string_view bytes) {
    const auto category = utf8proc_category(character);
    if (category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_PD || category == UTF8PROC_CATEGORY_CC)
      return;
    if (character >= 'a' && character <= 'z') {
      code += static_cast<char>(character - 'a' + 'A');
    } else {
      code += bytes;
    }
  });
  return code;
}

}  // namespace weiqian
