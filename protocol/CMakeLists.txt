weiqian_library(weiqian_protocol
  SOURCES requests.cpp version.cpp
          fairness/digest.cpp fairness/fair_stream.cpp
          json/fields.cpp json/object_text.cpp json/plain_object.cpp
          names/names.cpp names/skeleton.cpp names/word_filter.cpp
          tournament/advancing.cpp tournament/draw.cpp tournament/layout.cpp tournament/standings.cpp
  PUBLIC nlohmann_json::nlohmann_json fmt::fmt
  PRIVATE PkgConfig::icu PkgConfig::nettle PkgConfig::utf8proc)
# In objects of their own, so that the clients, which compare no names, do not load ICU.
set_source_files_properties(names/skeleton.cpp names/word_filter.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(weiqian_protocol PRIVATE WEIQIAN_VERSION="${PROJECT_VERSION}")
target_compile_features(weiqian_protocol PUBLIC cxx_std_20)
