// The buffer is filled under another name, which comes out of a container.
#include <celerity.h>
#include <map>

int main() {
  celerity::queue q;
  celerity::buffer<int, 1> field{32};
  std::map<int, celerity::buffer<int, 1>> fields;
  fields.emplace(0, field);
  const celerity::access::one_to_one own;
  q.submit([&](celerity::handler &cgh) {
    celerity::accessor out{fields.at(0), cgh, own, celerity::write_only, celerity::no_init};
    cgh.parallel_for(celerity::range<1>{32}, [=](celerity::item<1> it) { out[it] = 1; });
  });
  q.submit([&](celerity::handler &cgh) {
    celerity::accessor both{field, cgh, own, celerity::read_write};
    cgh.parallel_for(celerity::range<1>{32}, [=](celerity::item<1> it) { both[it] += 1; });
  });
}
