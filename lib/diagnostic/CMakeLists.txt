target_sources(tgt PRIVATE suggest.cpp)
