cmake_minimum_required(VERSION 3.20)
project(nav2_msgs C CXX)
include(../common.cmake)
