cmake_minimum_required(VERSION 3.20)
project(tf2_msgs C CXX)
include(../common.cmake)
