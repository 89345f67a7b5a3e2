weiqian_test(protocol_test
  SOURCES fair_stream_test.cpp names_test.cpp object_text_test.cpp plain_object_test.cpp requests_test.cpp
          tournament_test.cpp
          word_filter_test.cpp
  LIBRARIES weiqian_protocol)
