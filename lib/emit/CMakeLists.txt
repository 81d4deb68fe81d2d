target_sources(tgt PRIVATE canonical.cpp config.cpp json_schema.cpp kinds_file.cpp)
