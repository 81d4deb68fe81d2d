target_sources(tgt PRIVATE draft.cpp kind.cpp map.cpp registry.cpp release.cpp type.cpp)
