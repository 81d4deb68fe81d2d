tgt_unit_test(hardware hardware_test.cpp)
