public class P {}
