#include "protocol/json/object_text.hpp"

#include <algorithm>

#include "protocol/json/values.hpp"

namespace weiqian {

void ObjectText::begin_field(std::string_view key) {
  text_.pop_back();
  if (text_.size() > 1) text_ += ',';
  write(key);
  text_ += ':';
}

void ObjectText::write(std::string_view string) {
  if (std::ranges::all_of(string, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
    text_ += '"';
    text_ += string;
    text_ += '"';
  } else {
    text_ += Json(string).dump(-1, ' ', false, Json::error_handler_t::replace);
  }
}

}  // namespace weiqian
