#include "server/core/tables/state/stored_json.hpp"

#include <fmt/core.h>

#include <array>
#include <boost/json/src.hpp>

#include "games/kit/playthrough.hpp"

namespace weiqian::core {

struct StoredJson::Tree {
  std::array<unsigned char, 8192> usual_room;
  boost::json::monotonic_resource memory{usual_room.data(), usual_room.size()};
  boost::json::value root = boost::json::value(boost::json::storage_ptr(&memory));
};

StoredJson::StoredJson(std::string_view text) : tree_(std::make_unique_for_overwrite<Tree>()) {
  boost::system::error_code error;
  tree_->root = boost::json::parse(text, error, &tree_->memory);
  if (error) throw games::BadRecord("its header is damaged: it is not JSON");
}

StoredJson::~StoredJson() = default;

StoredValue StoredJson::root() const { return {tree_->root, "header"}; }

void StoredValue::refuse(std::string_view problem) const {
  throw games::BadRecord(fmt::format("its header is damaged: `{}` {}", name_, problem));
}

std::optional<StoredValue> StoredValue::find(std::string_view key) const {
  const boost::json::object* const fields = value_->if_object();
  if (fields == nullptr) refuse("is not an object");
  const auto* const field = fields->find(key);
  if (field == fields->end() || field->value().is_null()) return std::nullopt;
  return StoredValue(field->value(), field->key());
}

StoredValue StoredValue::operator[](std::string_view key) const {
  const std::optional<StoredValue> field = find(key);
  if (!field) refuse(fmt::format("lacks `{}`", key));
  return *field;
}

std::vector<StoredValue> StoredValue::items() const {
  if (!value_->is_array()) refuse("is not a list");
  std::vector<StoredValue> list;
  list.reserve(value_->get_array().size());
  for (const boost::json::value& item : value_->get_array()) list.push_back({item, name_});
  return list;
}

std::string StoredValue::text() const {
  if (!value_->is_string()) refuse("is not a string");
  return {value_->get_string().data(), value_->get_string().size()};
}

std::optional<std::string> StoredValue::optional_text(std::string_view key) const {
  const std::optional<StoredValue> field = find(key);
  return field ? std::optional(field->text()) : std::nullopt;
}

bool StoredValue::flag() const {
  if (!value_->is_bool()) refuse("is not true or false");
  return value_->get_bool();
}

std::int64_t StoredValue::integer() const {
  if (!value_->is_int64()) refuse("is not a whole number");
  return value_->get_int64();
}

}  // namespace weiqian::core
