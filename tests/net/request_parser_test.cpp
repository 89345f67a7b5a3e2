#include "server/net/http/request_parser.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace weiqian::net {
namespace {

struct Parsing : ::testing::Test {
  using Progress = RequestParser::Progress;
  using enum RequestParser::Progress;

  Progress read(std::string_view bytes, std::size_t piece = SIZE_MAX) {
    RequestParser parser;
    input.clear();
    Progress progress = incomplete;
    for (; !bytes.empty() && progress == incomplete; bytes.remove_prefix(std::min(piece, bytes.size()))) {
      progress = parser.read(input.append(bytes.substr(0, piece)), request);
    }
    return progress;
  }

  const std::string post = "POST /a?b HTTP/1.1\r\nHost: here\r\n";
  const std::string chunked = post + "Transfer-Encoding: chunked\r\n\r\n";
  std::string input;
  Request request;
};

TEST_F(Parsing, ARequestMayComeInPiecesOfAnySize) {
  for (const char* rest : {"Content-Length: 5\r\n\r\nhello",
                           "Transfer-Encoding: chunked\r\n\r\n2\r\nhe\r\n3\r\nllo\r\n0\r\nVia: trailer\r\n\r\n"}) {
    const std::string bytes = post + "Via: a\r\nVIA: b\r\n" + rest;
    for (std::size_t piece = 1; piece <= bytes.size(); ++piece) {
      ASSERT_EQ(read(bytes, piece), complete) << piece;
      EXPECT_EQ(request.method + request.target + request.body, "POST/a?bhello");
      EXPECT_EQ(request.header("via"), "a,b");
    }
  }
}

TEST_F(Parsing, AnEmptyChunkedBodyMayComeInPiecesToo) {
  const std::string bytes = chunked + "0\r\n\r\n";
  for (std::size_t piece = 1; piece <= bytes.size(); ++piece) {
    ASSERT_EQ(read(bytes, piece), complete) << piece;
    EXPECT_EQ(request.body, "");
  }
}

TEST_F(Parsing, EmptyLinesMayComeFirstAndTheVersionMayBeLater) {
  const std::string bytes = "\r\n\r\nGET / HTTP/1.2\r\nVia: a HTTP/1.2\r\n\r\n";
  for (std::size_t piece = 1; piece <= bytes.size(); ++piece) {
    ASSERT_EQ(read(bytes, piece), complete) << piece;
    EXPECT_EQ(request.header("via"), "a HTTP/1.2");
  }
  std::string endless;
  while (endless.size() <= RequestParser::max_header_bytes) endless += "\r\n";
  EXPECT_EQ(read(endless, 100), long_header);
}

TEST_F(Parsing, WhatFollowsARequestIsLeft) {
  EXPECT_EQ(read(post + "Content-Length: 2\r\n\r\nhiGET"), complete);
  EXPECT_EQ(input, "GET");
}

TEST_F(Parsing, TheHeadersLimitIsOnThemAllHoweverTheyAreCut) {
  std::string lines = "GET / HTTP/1.1\r\n";
  while (lines.size() < RequestParser::max_header_bytes - 100) lines += "A: bcd\r\n";
  const auto request_of = [&](std::size_t size) {
    return lines + "B: " + std::string(size - lines.size() - 7, 'x') + "\r\n\r\n";
  };
  for (const std::size_t piece : {8, 100, 2048, 20'000}) {
    EXPECT_EQ(read(request_of(RequestParser::max_header_bytes), piece), complete) << piece;
    EXPECT_EQ(read(request_of(RequestParser::max_header_bytes + 1), piece), long_header) << piece;
  }
}

TEST_F(Parsing, TheBodysLimitHoldsHoweverItIsSent) {
  const std::string most(RequestParser::max_body_bytes, 'x');
  EXPECT_EQ(read(fmt::format("{}Content-Length: {}\r\n\r\n{}", post, most.size(), most), 4096), complete);
  EXPECT_EQ(read(fmt::format("{}Content-Length: {}\r\n\r\n", post, most.size() + 1)), long_body);
  const std::string first_chunk = fmt::format("{}{:x}\r\n{}\r\n", chunked, most.size(), most);
  EXPECT_EQ(read(first_chunk + "0\r\n\r\n", 4096), complete);
  EXPECT_EQ(read(first_chunk + "1\r\nx\r\n0\r\n\r\n", 4096), long_body);
  EXPECT_EQ(read(chunked + "1;" + most, 4096), long_header);
  EXPECT_EQ(read(chunked + "0\r\nTrailer: " + most, 4096), long_header);
}

TEST_F(Parsing, WhatIsNotHttpIsRefusedAtOnce) { EXPECT_EQ(read("\x16\x03\x01\x02"), malformed); }

TEST_F(Parsing, ABodyOfDoubtfulLengthIsRefused) {
  for (const char* lines :
       {"Content-Length: 1\r\nContent-Length: 2", "Content-Length: -1", "Transfer-Encoding: gzip",
        "Content-Length: 1\r\nTransfer-Encoding: chunked", "Transfer-Encoding: chunked\r\nContent-Length: 1"}) {
    EXPECT_EQ(read(post + lines + "\r\n\r\n"), malformed) << lines;
  }
}

TEST_F(Parsing, TheVersionAndTheHeadersSayWhetherToKeepTheConnection) {
  for (const auto& [rest, kept] :
       {std::pair("1.1\r\nHost: a", true), std::pair("1.1\r\nHost: a\r\nConnection: close", false),
        std::pair("1.1", false), std::pair("1.0\r\nHost: a", false),
        std::pair("1.0\r\nHost: a\r\nConnection: keep-alive", true)}) {
    ASSERT_EQ(read(fmt::format("GET / HTTP/{}\r\n\r\n", rest)), complete);
    EXPECT_EQ(request.keep_alive, kept) << rest;
  }
}

}  // namespace
}  // namespace weiqian::net
