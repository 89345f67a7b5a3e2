weiqian_test(protocol_test
  SOURCES fair_stream_test.cpp names_test.cpp object_text_test.cpp plain_object_test.cpp requests_test.cpp
          word_filter_test.cpp
  LIBRARIES weiqian_protocol)

# It plays thousands of tournaments, so unlike the other tests it is worth optimising.
weiqian_test(tournament_test SOURCES tournament_test.cpp LIBRARIES weiqian_protocol)
target_compile_options(tournament_test PRIVATE -O1)
