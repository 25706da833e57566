#lang racket/base
(displayln (for/sum ([n (in-port read)]) n))
