target_sources(tgt_emit PRIVATE canonical.cpp config.cpp json_schema.cpp kinds_file.cpp)
