#include "protocol/names/word_filter.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <vector>

#include "protocol/names/names.hpp"
#include "protocol/names/skeleton.hpp"

namespace weiqian {
namespace {

enum class Keep : std::uint8_t { letters, symbols_too };

struct Character {
  utf8proc_int32_t code = 0;
  std::string_view bytes;
};

std::vector<Character> characters_of(std::string_view text) {
  std::vector<Character> characters;
  while (!text.empty()) {
    Character& next = characters.emplace_back();
    const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    next.bytes = text.substr(0, static_cast<std::size_t>(utf8proc_iterate(bytes, std::ssize(text), &next.code)));
    text.remove_prefix(next.bytes.size());
  }
  return characters;
}

bool is_kept(utf8proc_int32_t code, Keep keep) {
  // Other marks are a part of their scripts' spelling, as Thai's vowels are.
  const bool accent = (code >= 0x300 && code <= 0x36F) || (code >= 0x483 && code <= 0x489) ||
                      (code >= 0x1AB0 && code <= 0x1AFF) || (code >= 0x1DC0 && code <= 0x1DFF) ||
                      (code >= 0x20D0 && code <= 0x20FF) || (code >= 0xFE20 && code <= 0xFE2F);
  const char kind = utf8proc_category_string(code)[0];
  return kind == 'L' || kind == 'N' || (kind == 'M' && !accent) || (kind == 'S' && keep == Keep::symbols_too);
}

std::string plain_letter(const Character& character) {
  std::string letter(character.bytes);
  if (character.code < 0x80 && utf8proc_category_string(character.code)[0] == 'L') return letter;
  // Unicode has `rn` stand for all that look like `m`, which would find "corn" in "welcome".
  const std::string prototype = skeleton_of(letter).as_written;
  return prototype == "rn" ? "m" : prototype;
}

std::string form_of(const std::string& text, Keep keep) {
  std::string form;
  for (const Character& character : characters_of(text)) {
    if (!is_kept(character.code, keep)) continue;
    const std::string plain = plain_letter(character);
    for (const Character& part : characters_of(plain)) {
      if (is_kept(part.code, keep)) form += part.bytes;
    }
  }
  form = username_key(form);
  std::ranges::replace(form, 'l', 'i');  // A capital I passes for either.
  return form;
}

/// It takes two, because capitals have look-alikes of their own.
std::array<std::string, 2> forms_of(std::string_view text, Keep keep) {
  return {form_of(normalise_password(text), keep), form_of(username_key(text), keep)};
}

}  // namespace

WordFilter::WordFilter(std::span<const std::string> words) {
  for (const std::string& word : words) {
    auto forms = forms_of(word, Keep::letters);
    if (forms.front().empty()) forms = forms_of(word, Keep::symbols_too);
    for (const std::string& form : forms) {
      if (form.empty()) continue;
      sizes_.insert(form.size());
      forms_.insert(form);
    }
  }
}

bool WordFilter::can_find(std::string_view word) { return !forms_of(word, Keep::symbols_too).front().empty(); }

bool WordFilter::matches(std::string_view name) const {
  std::set<std::string> forms;
  for (const Keep keep : {Keep::letters, Keep::symbols_too}) {
    for (std::string& form : forms_of(name, keep)) forms.insert(std::move(form));
  }
  for (const std::string_view form : forms) {
    for (const std::size_t size : sizes_) {
      for (std::size_t start = 0; start + size <= form.size(); ++start) {
        if (forms_.contains(form.substr(start, size))) return true;
      }
    }
  }
  return false;
}

}  // namespace weiqian
