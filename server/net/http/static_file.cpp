#include "server/net/http/static_file.hpp"

#include <fmt/format.h>
#define ZLIB_CONST
#include <zlib.h>

#include <new>

#include "protocol/fairness/digest.hpp"

namespace weiqian::net {
namespace {

std::string content_security_policy(const std::vector<std::string>& frame_ancestors) {
  return fmt::format(
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self' ws: wss:; "
      "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors {}",
      frame_ancestors.empty() ? "'none'" : fmt::to_string(fmt::join(frame_ancestors, " ")));
}

std::string_view content_type_of(std::string_view name) {
  constexpr auto types = std::to_array<std::pair<std::string_view, std::string_view>>({
      {".html", "text/html; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".json", "application/json"},
      {".webmanifest", "application/manifest+json"},
      {".svg", "image/svg+xml"},
      {".png", "image/png"},
  });
  for (const auto& [ending, type] : types) {
    if (name.ends_with(ending)) return type;
  }
  return "application/octet-stream";
}

std::string gzip(std::string_view content) {
  constexpr int gzip_wrapper = 16;
  z_stream stream{};
  if (deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, MAX_WBITS + gzip_wrapper, MAX_MEM_LEVEL,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  std::string packed(deflateBound(&stream, content.size()), '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(content.data());
  stream.avail_in = static_cast<uInt>(content.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  return packed.substr(0, stream.total_out);
}

bool accepts_gzip(std::string_view accept_encoding) {
  const std::string offers = lower_case(accept_encoding);
  for (const std::string_view offer : split(offers)) {
    const auto parts = split(offer, ";");
    if (parts.empty() || parts[0] != "gzip") continue;
    return parts.size() == 1 || parts[1].find_first_of("123456789") != std::string_view::npos;  // Any weight but zero.
  }
  return false;
}

}  // namespace

StaticFile::StaticFile(const EmbeddedFile& file, bool cross_origin, const std::vector<std::string>& frame_ancestors)
    : content_(std::make_shared<std::string>(file.content)),
      gzipped_(std::make_shared<std::string>(gzip(file.content))),
      tag_(fmt::format("\"{:.20}\"", to_hex(sha256(file.content)))),
      head_{.content_type = content_type_of(file.name),
            .headers = {{"ETag", "W/" + tag_},  // Weak, because it stands for both encodings.
                        {"Cache-Control", "no-cache"},
                        {"Vary", "Accept-Encoding"},
                        {"Content-Security-Policy", content_security_policy(frame_ancestors)},
                        {"Referrer-Policy", "no-referrer"}}} {
  if (cross_origin) head_.headers.emplace_back("Access-Control-Allow-Origin", "*");
}

Response StaticFile::operator()(const Request& request) const {
  Response response = head_;
  if (request.header("if-none-match").find(tag_) != std::string_view::npos) {
    response.status = 304;
  } else if (accepts_gzip(request.header("accept-encoding"))) {
    response.headers.emplace_back("Content-Encoding", "gzip");
    response.shared_body = gzipped_;
  } else {
    response.shared_body = content_;
  }
  return response;
}

}  // namespace weiqian::net
