cmake_minimum_required(VERSION 3.20)
project(irobot_create_msgs C CXX)
include(../common.cmake)
