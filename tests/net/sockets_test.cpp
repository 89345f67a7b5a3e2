#include <gmock/gmock.h>
#include <sys/socket.h>

#include <csignal>

#include "server/net/io/call_batch.hpp"
#include "server/net/io/socket.hpp"
#include "server/net/websocket/frames.hpp"

namespace weiqian::net {
namespace {

using namespace std::string_literals;

TEST(Frames, TheLengthTakesTheShortestForm) {
  for (const auto& [size, header] :
       {std::pair(125, "\x81\x7D"s), std::pair(126, "\x81\x7E\0\x7E"s), std::pair(65'535, "\x81\x7E\xFF\xFF"s),
        std::pair(65'536, "\x81\x7F\0\0\0\0\0\1\0\0"s)}) {
    const std::string payload(size, 'x');
    std::string bytes;
    append_frame(bytes, Opcode::text, payload);
    EXPECT_TRUE(bytes == header + payload) << size;
  }
}

TEST(Frames, ALongReasonIsCutBetweenCharacters) {
  std::string bytes;
  append_close_frame(bytes, CloseCode::policy, std::string(121, 'x') + "围");
  EXPECT_EQ(bytes, "\x88\x7B\x03\xF0" + std::string(121, 'x'));
}

struct Sockets : ::testing::TestWithParam<Batching> {
  Sockets() { std::signal(SIGPIPE, SIG_IGN); }

  static std::array<int, 2> make_pair() {
    std::array<int, 2> ends{};
    EXPECT_EQ(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends.data()), 0);
    return ends;
  }

  std::vector<int> run() {
    const auto results = calls.run();
    return {results.begin(), results.end()};
  }

  CallBatch calls{GetParam()};
  Poller poller;
  std::array<int, 2> ends = make_pair();
  Socket near{ends[0], poller, 1};
  Socket far{ends[1], poller, 2};
  std::array<char, 4096> buffer{};
};

TEST_P(Sockets, EachCallOfABatchHasItsOwnResultAndNoneBlocks) {
  const Batching at_first = calls.batching();
  calls.receive(far.descriptor(), buffer);
  calls.send(near.descriptor(), "abc");
  calls.receive(far.descriptor(), buffer);
  EXPECT_EQ(run(), (std::vector{-EAGAIN, 3, 3}));
  EXPECT_STREQ(buffer.data(), "abc");

  far.close();
  calls.receive(near.descriptor(), buffer);
  calls.send(near.descriptor(), "late");
  EXPECT_EQ(run(), (std::vector{0, -EPIPE}));
  EXPECT_EQ(calls.batching(), at_first);
}

TEST_P(Sockets, ACallThatTheKernelTurnsDownHoldsBackNoOtherAndRepeatsNone) {
  calls.send(near.descriptor(), "a");
  calls.send(-1, "lost");
  calls.send(near.descriptor(), "b");
  EXPECT_EQ(run(), (std::vector{1, -EBADF, 1}));

  calls.send(near.descriptor(), "c");
  calls.receive(far.descriptor(), buffer);
  EXPECT_EQ(run(), (std::vector{1, 3}));
  EXPECT_STREQ(buffer.data(), "abc");
}

TEST_P(Sockets, ARetainedSocketFallsSilentWhenClosedAndItsNumberServesTheNext) {
  const int number = near.descriptor();
  ASSERT_TRUE(near.watch());
  calls.retain(number);
  calls.send(far.descriptor(), "ab");
  calls.receive(number, buffer);
  EXPECT_EQ(run(), (std::vector{2, 2}));

  far.end_sending();  // So a poller that still had it would report it.
  near.close();
  EXPECT_TRUE(poller.wait({}).empty());
  EXPECT_EQ(receive_now(far.descriptor(), buffer), 0);

  calls.release(number);
  const std::array<int, 2> next = make_pair();
  const Socket newcomer{next[0], poller, 3};
  const Socket peer{next[1], poller, 4};
  ASSERT_EQ(newcomer.descriptor(), number);
  calls.send(number, "new");
  calls.receive(peer.descriptor(), buffer);
  EXPECT_EQ(run(), (std::vector{3, 3}));
}

TEST_P(Sockets, WhatASlowReaderCannotTakeYetFollowsInOrder) {
  ASSERT_TRUE(near.watch());
  std::string all;
  for (int number = 0; all.size() < 2'000'000; ++number) all += std::to_string(number);
  near.send_buffer() += all;

  std::string heard;
  while (!near.unsent().empty()) {
    calls.receive(near.descriptor(), buffer);
    calls.send(near.descriptor(), near.unsent());
    ASSERT_TRUE(near.sent(run().at(1)));
    while (const std::size_t count = bytes_received(receive_now(far.descriptor(), buffer)).value()) {
      heard.append(buffer.data(), count);
    }
    ASSERT_EQ(poller.wait({}).size(), near.unsent().empty() ? 0U : 1U);
  }
  EXPECT_TRUE(heard == all);
}

INSTANTIATE_TEST_SUITE_P(EveryWay, Sockets, ::testing::Values(Batching::io_uring, Batching::aio, Batching::off),
                         [](const auto& test) { return std::string(name_of(test.param)); });

}  // namespace
}  // namespace weiqian::net
