# Sets of "New numbers" that repeat an earlier set's answer, and were released all the same.
# A reader's work is stored under the place of its numbers, so they stay. Add no others.
spring-by-hand: [site 10]
a-noisy-control: [site 9]
three-class-means: [site 5]
straight-after-the-last-knot: [site 6]
