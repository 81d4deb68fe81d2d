target_sources(tgt_schema PRIVATE draft.cpp kind.cpp map.cpp registry.cpp release.cpp type.cpp)
