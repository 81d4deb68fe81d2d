tgt_unit_test(schema registry_test.cpp)
