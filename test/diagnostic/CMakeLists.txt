tgt_unit_test(diagnostic suggest_test.cpp)
