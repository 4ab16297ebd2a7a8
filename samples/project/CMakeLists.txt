cmake_minimum_required(VERSION 3.18)
project(histogram LANGUAGES CXX CUDA)

add_executable(histogram src/main.cpp src/histogram.cu src/count.cu)
target_include_directories(histogram PRIVATE include)
