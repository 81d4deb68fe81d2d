target_sources(tgt_report PRIVATE github.cpp reporter.cpp sarif.cpp text.cpp version.cpp)
target_compile_definitions(tgt_report PRIVATE TGT_VERSION="${PROJECT_VERSION}")
