target_sources(tgt PRIVATE github.cpp reporter.cpp sarif.cpp text.cpp version.cpp)
set_source_files_properties(version.cpp TARGET_DIRECTORY tgt PROPERTIES COMPILE_DEFINITIONS
                                                                        TGT_VERSION="${PROJECT_VERSION}")
