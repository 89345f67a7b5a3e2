find_package(Boost 1.81 REQUIRED CONFIG)
find_package(ZLIB REQUIRED)
pkg_check_modules(uring REQUIRED IMPORTED_TARGET liburing)
find_library(AIO_LIBRARY aio REQUIRED)

# What the load test shares with the server.
weiqian_library(weiqian_sockets
  SOURCES frames.cpp open_files.cpp poller.cpp socket.cpp
  PUBLIC weiqian_protocol)

weiqian_library(weiqian_net
  SOURCES addresses.cpp aio_carrier.cpp call_batch.cpp connection.cpp gateway.cpp handshake.cpp http.cpp
          io_uring_carrier.cpp listener.cpp message_readers.cpp probe.cpp site.cpp
  PUBLIC weiqian_sockets Boost::headers Threads::Threads
  PRIVATE PkgConfig::uring "${AIO_LIBRARY}" ZLIB::ZLIB)
