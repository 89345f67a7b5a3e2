#include "server/store/sql/postgres_text.hpp"

#include <fmt/format.h>

#include <charconv>
#include <stdexcept>

namespace weiqian::store {
namespace {

enum TypeOid : unsigned { bool_oid = 16, bytea_oid = 17, bigint_oid = 20, smallint_oid = 21, integer_oid = 23 };

std::string_view type_name(const SqlValue& value) {
  if (value.type() == SqlValue::Type::integer) return "bigint";
  return value.type() == SqlValue::Type::bytes ? "bytea" : "text";
}

void append_hex(std::string& out, std::string_view bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  const std::size_t start = out.size();
  out.resize(start + 2 * bytes.size());
  char* next = out.data() + start;
  for (const char byte : bytes) {
    *next++ = digits[static_cast<unsigned char>(byte) >> 4U];
    *next++ = digits[static_cast<unsigned char>(byte) & 15U];
  }
}

std::string bytes_of_hex(std::string_view hex) {
  const auto digit = [](char letter) { return letter <= '9' ? letter - '0' : letter - 'a' + 10; };
  std::string bytes(hex.size() / 2, '\0');
  const char* next = hex.data();
  for (char& byte : bytes) {
    byte = static_cast<char>(digit(next[0]) * 16 + digit(next[1]));
    next += 2;
  }
  return bytes;
}

void append_text(std::string& out, std::string_view text, bool in_array) {
  for (const char letter : text) {
    if (in_array && (letter == '"' || letter == '\\')) out += '\\';
    if (letter == '\0') {
      out += "\uFFFD";  // libpq would cut the text here, and what was left might match another key.
    } else {
      out += letter;
    }
  }
}

void append_value(std::string& out, const SqlValue& value, bool in_array) {
  const char* quote = in_array ? "\"" : "";
  switch (value.type()) {
    case SqlValue::Type::null: out += "NULL"; return;
    case SqlValue::Type::integer: out += fmt::format_int(value.as<std::int64_t>()).c_str(); return;
    case SqlValue::Type::text: append_text(out.append(quote), value.content(), in_array); break;
    case SqlValue::Type::bytes: append_hex(out.append(in_array ? R"("\\x)" : R"(\x)"), value.content()); break;
  }
  out += quote;
}

}  // namespace

std::string postgres_relation(const Batch& batch, std::size_t earlier_arguments) {
  std::vector<std::string> arrays;
  for (const Batch::Column& column : batch.columns()) {
    arrays.push_back(fmt::format("${}::{}[]", earlier_arguments + arrays.size() + 1, column.type));
  }
  return fmt::format("unnest({})", fmt::join(arrays, ", "));
}

std::string postgres_statement(const Batch* batch, std::string_view sql, const Row& parameters) {
  std::string text;
  if (batch != nullptr) {
    text = fmt::format("WITH batch({}) AS (SELECT * FROM {}) ", batch->column_names(),
                       postgres_relation(*batch, parameters.size()));
  }
  for (std::size_t dollar = 0; (dollar = sql.find('$')) != std::string_view::npos;) {
    std::size_t number = 0;
    const char* end = std::from_chars(sql.data() + dollar + 1, sql.data() + sql.size(), number).ptr;
    text.append(sql.data(), end).append("::").append(type_name(parameters.at(number - 1)));
    sql.remove_prefix(static_cast<std::size_t>(end - sql.data()));
  }
  return text.append(sql);
}

std::vector<std::string> postgres_arguments(const Batch* batch, const Row& parameters) {
  std::vector<std::string> arguments;
  for (const SqlValue& parameter : parameters) {
    // Outside an array it would be stored as the word.
    if (parameter.type() == SqlValue::Type::null) throw std::logic_error("a null must be passed in a batch");
    append_value(arguments.emplace_back(), parameter, false);
  }
  if (batch == nullptr) return arguments;
  for (std::size_t column = 0; column < batch->rows().front().size(); ++column) {
    std::string& array = arguments.emplace_back("{");
    for (const Row& row : batch->rows()) {
      append_value(array, row[column], true);
      array += ',';
    }
    array.back() = '}';
  }
  return arguments;
}

SqlValue postgres_value(unsigned type_oid, std::string_view text) {
  switch (type_oid) {
    case bool_oid: return text == "t";
    case bytea_oid: return SqlValue::bytes(bytes_of_hex(text.substr(2)));
    case bigint_oid:
    case smallint_oid:
    case integer_oid: {
      std::int64_t number = 0;
      std::from_chars(text.data(), text.data() + text.size(), number);
      return number;
    }
    default: return std::string(text);
  }
}

}  // namespace weiqian::store
