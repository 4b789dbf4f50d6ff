# The BPE trainer, which only `scitok/train` loads.
file(GLOB train_sources CONFIGURE_DEPENDS cpp/train/*.cpp)
add_core_library(scitok_train ${train_sources})
target_compile_options(scitok_train PRIVATE -O3)
add_module(scitok-train cpp/bindings/train/training.cpp)
target_link_libraries(scitok-train PRIVATE scitok_train)
