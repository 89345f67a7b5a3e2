weiqian_library(weiqian_protocol
  SOURCES digest.cpp fair_stream.cpp fields.cpp names.cpp object_text.cpp plain_object.cpp requests.cpp
          skeleton.cpp version.cpp word_filter.cpp
          tournament/advancing.cpp tournament/draw.cpp tournament/layout.cpp tournament/standings.cpp
  PUBLIC nlohmann_json::nlohmann_json fmt::fmt
  PRIVATE PkgConfig::icu PkgConfig::sodium PkgConfig::utf8proc)
# In objects of their own, so that the clients, which compare no names, do not load ICU.
set_source_files_properties(skeleton.cpp word_filter.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(weiqian_protocol PRIVATE WEIQIAN_VERSION="${PROJECT_VERSION}")
target_compile_features(weiqian_protocol PUBLIC cxx_std_20)
