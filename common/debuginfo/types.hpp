#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "debuginfo/binary.hpp"
#include "debuginfo/own_files.hpp"
#include "debuginfo/type.hpp"

namespace structlings::debuginfo {

struct Entry;

struct Parameter {
  std::string name;
  const Type* type = nullptr;
};

/// A variable of the host that lasts as long as the program.
struct StaticVariable {
  const Type* type = nullptr;
  std::string declared_at;  ///< Its file and line, the same for every file that includes them.
};

/// By `class_of`. Local classes of different functions may share a name.
using ClassesByName = std::multimap<std::string, const Type*>;

/// The types of a host binary compiled with -g, or of a cubin compiled with -G. Each is read once,
/// when it is first asked for. Both arguments must outlive this.
class Types {
 public:
  Types(const Binary& binary, const OwnFiles& own);

  /// A function's parameters, by its symbol. Empty if it is not known.
  std::vector<Parameter> parameters_of(std::string_view symbol);
  /// Likewise, by an address in its code, as the file has it.
  std::vector<Parameter> parameters_at(std::uint64_t address);
  /// The types of a function's parameters and local variables, by its symbol.
  std::vector<const Type*> locals_of(std::string_view symbol);
  /// A variable's type, by its symbol, or null.
  const Type* variable(std::string_view symbol);
  /// The variable of a namespace that begins at an address, as the file has it. Unlike a symbol,
  /// that tells two files' private variables apart.
  StaticVariable static_at(std::uint64_t address);
  /// The classes that have code for a member function, which a constructor is too.
  const ClassesByName& classes();

  const Binary& binary() const { return binary_; }
  const OwnFiles& own_files() const { return own_; }
  /// The type of a variable, a parameter or a function's result, with all that it leads to.
  const Type* whole_type_of(const Entry& user);
  /// The same for the entry of a type itself.
  const Type* whole_type(const Entry& entry);

 private:
  struct Scope {
    std::string names;        ///< "geo::Mesh<float>::"
    bool is_private = false;  ///< As in `Type`.
  };

  void index_once();
  void index(const Entry& scope, int depth);
  std::vector<Parameter> parameters_in(const Entry& function);
  Entry entry_at(std::uint64_t offset) const;
  const Type* type_of(const Entry& user, int depth);
  const Type* read(const Entry& entry, int depth);
  Type read_array(const Entry& entry, int depth);
  void read_members(const Entry& entry, Type& record, int depth);
  void qualify(const Entry& entry, Type& type);
  std::string class_by_methods(std::uint64_t offset) const;
  Scope scope_of(const Entry& entry);
  void follow_pointers();
  Location declared_at(const Entry& entry);

  const Binary& binary_;
  const OwnFiles& own_;
  bool is_indexed_ = false;
  std::map<std::string, std::uint64_t> symbols_;
  std::map<std::uint64_t, std::uint64_t> statics_;       ///< Their entries, by their addresses.
  std::multimap<std::uint64_t, std::uint64_t> methods_;  ///< Their entries, by their classes'.
  std::optional<ClassesByName> classes_;
  /// The entries in each scope that `scope_of` has searched.
  std::map<std::uint64_t, std::vector<std::uint64_t>> children_;
  std::deque<Type> types_;
  std::map<std::uint64_t, const Type*> read_;
  std::map<std::string, File> files_;
  /// Pointers whose targets are still to be read: they may lead in a circle, or very far.
  std::vector<std::pair<Type*, std::uint64_t>> pointers_;
  Type opaque_{.name = "void"};
};

/// The class of a member function, by its symbol: "geo::Sphere". Empty for a function template.
std::string class_of(std::string_view symbol);

/// Walks two compilers' views of one type side by side, member by member and through pointers, so
/// that two structs of one name are never taken for each other. It goes into each pair for which
/// `visit` returns true. `theirs` may be null.
void pair_types(const Type* ours, const Type* theirs,
                const std::function<bool(const Type& ours, const Type& theirs)>& visit);

}  // namespace structlings::debuginfo
