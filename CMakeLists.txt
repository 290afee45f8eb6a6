# For add_subdirectory and FetchContent; see docs/integration.md. Nothing is built here.
cmake_minimum_required(VERSION 3.20)
project(rnggen LANGUAGES NONE)

add_subdirectory(out)
include(cmake/RnggenGenerate.cmake)
