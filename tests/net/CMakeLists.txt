weiqian_test(net_test
  SOURCES addresses_test.cpp handshake_test.cpp http_test.cpp message_readers_test.cpp sockets_test.cpp
  LIBRARIES weiqian_net)
