// Enumerations, properties, and the macros that the other parts are written with.
#pragma once

// The state of a library object, which only the evaluator reads.
#define __SYCL_STATE unsigned long long __state[4]
// Opens a class whose copies all refer to one object.
#define __SYCL_HANDLE(name) \
  __SYCL_STATE; \
\
public: \
  name(const name &); \
  name &operator=(const name &); \
  ~name(); \
  friend bool operator==(const name &, const name &); \
  friend bool operator!=(const name &, const name &); \
  template <class Property> bool has_property() const; \
  template <class Property> Property get_property() const
#define __SYCL_PROPERTIES const property_list & = {}
#define __SYCL_IF(...) std::enable_if_t<(__VA_ARGS__), int> = 0

namespace sycl {
using std::size_t;
class handler;
class queue;

namespace access {
enum class target {
  device = 2014,
  global_buffer = device,
  constant_buffer,
  local,
  image,
  host_buffer,
  host_image,
  image_array,
  host_task
};
enum class mode { read = 1024, write, read_write, discard_write, discard_read_write, atomic };
enum class fence_space { local_space, global_space, global_and_local };
enum class placeholder { false_t, true_t };
enum class address_space {
  private_space,
  global_space,
  constant_space,
  local_space,
  generic_space = 6
};
enum class decorated { no, yes, legacy };
} // namespace access
using access::target;
using access_mode = access::mode;
namespace usm {
enum class alloc { host, device, shared, unknown };
}
enum class memory_order { relaxed, acquire, release = 3, acq_rel, seq_cst };
enum class memory_scope { work_item, sub_group, work_group, device, system };
#define __SYCL_CONSTANT(type, name) inline constexpr type type##_##name = type::name;
// clang-format off
__SYCL_CONSTANT(memory_order, relaxed) __SYCL_CONSTANT(memory_order, acquire)
__SYCL_CONSTANT(memory_order, release) __SYCL_CONSTANT(memory_order, acq_rel)
__SYCL_CONSTANT(memory_order, seq_cst) __SYCL_CONSTANT(memory_scope, work_item)
__SYCL_CONSTANT(memory_scope, sub_group) __SYCL_CONSTANT(memory_scope, work_group)
__SYCL_CONSTANT(memory_scope, device) __SYCL_CONSTANT(memory_scope, system)

template <access_mode> struct mode_tag_t {};
// clang-format on
template <access_mode, target> struct mode_target_tag_t {};
inline constexpr mode_tag_t<access_mode::read> read_only;
inline constexpr mode_tag_t<access_mode::write> write_only;
inline constexpr mode_tag_t<access_mode::read_write> read_write;
inline constexpr mode_target_tag_t<access_mode::read, target::constant_buffer> read_constant;
inline constexpr mode_target_tag_t<access_mode::read, target::host_task> read_only_host_task;
inline constexpr mode_target_tag_t<access_mode::write, target::host_task> write_only_host_task;
inline constexpr mode_target_tag_t<access_mode::read_write, target::host_task> read_write_host_task;

namespace detail {
struct property_base {};
// An argument with which to instantiate a user's functor. Nothing ever runs this.
template <class T> T &any() { return *static_cast<T *>(nullptr); }
template <class T> struct same {
  using type = T;
};
template <class T> using same_t = typename same<T>::type;
} // namespace detail

namespace property {
struct no_init : detail::property_base {};
using noinit = no_init;
namespace queue {
struct in_order : detail::property_base {};
struct enable_profiling : detail::property_base {};
} // namespace queue
namespace buffer {
struct use_host_ptr : detail::property_base {};
struct use_mutex : detail::property_base {
  template <class Mutex> use_mutex(Mutex &);
};
struct context_bound : detail::property_base {
  template <class Context> context_bound(Context);
};
} // namespace buffer
namespace reduction {
struct initialize_to_identity : detail::property_base {};
} // namespace reduction
} // namespace property
inline constexpr property::no_init no_init, noinit;

class property_list {
  __SYCL_STATE;

public:
  template <class... Properties,
            __SYCL_IF(std::is_base_of_v<detail::property_base, Properties> &&...)>
  property_list(Properties...);
  template <class Property> bool has_property() const;
};

template <class T> struct is_device_copyable : std::is_trivially_copyable<T> {};
template <class T> inline constexpr bool is_device_copyable_v = is_device_copyable<T>::value;
template <class T> using vector_class = std::vector<T>;
template <class T> using shared_ptr_class = std::shared_ptr<T>;
using string_class = std::string;

#define __SYCL_OPERATION(name) \
  template <class T = void> struct name { \
    T operator()(const T &, const T &) const; \
  }; \
  template <> struct name<void> { \
    template <class T, class U> std::common_type_t<T, U> operator()(T, U) const; \
  }
__SYCL_OPERATION(minimum);
__SYCL_OPERATION(maximum);
using std::bit_and, std::bit_or, std::bit_xor, std::logical_and, std::logical_or, std::multiplies,
    std::plus;
} // namespace sycl
