target_sources(tgt PRIVATE gpu_products.cpp gpus.cpp processors.cpp spellings.cpp triples.cpp)
