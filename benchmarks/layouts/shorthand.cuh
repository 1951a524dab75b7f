#pragma once

// Macros that let one kernel serve both layouts of a pair.
// clang-format off

#include "pair.cuh"

// RECORD(Name, MEMBERS) declares a struct, and NameArrays, which is indexed in the same way.
#define MEMBER(type, name) type name;
#define ARRAY(type, name) type* name = zeroed<type>();
#define REFERENCE(type, name) type& name;
#define ELEMENT(type, name) name[i],
#define RECORD(Name, MEMBERS)                                                  \
  struct Name { MEMBERS(MEMBER) };                                             \
  struct Name##Arrays {                                                        \
    MEMBERS(ARRAY)                                                             \
    struct One { MEMBERS(REFERENCE) };                                         \
    __device__ One operator[](size_t i) const { return {MEMBERS(ELEMENT)}; }   \
  };

#define PAIR(name, change, before, after) \
  const bool has_##name = pairs.insert({#name, {change, [] { before; }, [] { after; }}}).second;
#define EACH(kernel, ...) launch(count / threads, kernel, __VA_ARGS__)
#define SPLIT(kernel, Name, ...)                                                        \
  PAIR(kernel, "separate-arrays", EACH(kernel<Name*>, zeroed<Name>(), ##__VA_ARGS__),   \
       EACH(kernel<Name##Arrays>, Name##Arrays(), ##__VA_ARGS__))
#define SWAP(kernel, change, Before, After, ...)                                        \
  PAIR(kernel, change, EACH(kernel<Before>, zeroed<Before>(), ##__VA_ARGS__),           \
       EACH(kernel<After>, zeroed<After>(), ##__VA_ARGS__))
#define KERNEL template <class Records> __global__ void
