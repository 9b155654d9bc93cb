// prettier-ignore
import {
  AlarmClock, ArrowDown, ArrowRight, ArrowUp, BadgeCheck, Ban, Bed, Bookmark, Briefcase, Building, Bus,
  CalendarDays, Camera, Car, ChartColumn, Check, CheckCheck, ChevronDown, ChevronLeft, ChevronRight, ChevronUp,
  CircleCheck, CircleX, Clock, Cloud, CloudRain, Coffee, Copy, CreditCard, DollarSign, Droplet, Dumbbell,
  ExternalLink, File, FileText, Flag, Footprints, Globe, GraduationCap, Heart, History, Image, Landmark,
  LayoutDashboard, Lightbulb, Link, List, ListFilter, LogOut, Mail, Map, MapPin, MessageSquare, Mic, MicOff,
  Minus, Music, Package, Plane, PlaneLanding, PlaneTakeoff, Play, Receipt, Save, Shield, ShoppingBag, Snowflake,
  Star, Store, Sun, Tag, Thermometer, ThumbsDown, ThumbsUp, Timer, TrainFront, TrendingDown, TrendingUp, Truck,
  Users, Utensils, Video, Wifi, Wind, Zap, type IconNode,
} from 'lucide';

/** Material Symbols names that models often use, although the basic catalog does not define them. */
// prettier-ignore
export const MATERIAL_ICONS: Record<string, IconNode> = {
  checkCircle: CircleCheck, taskAlt: CircleCheck, done: Check, doneAll: CheckCheck, verified: BadgeCheck,
  cancel: CircleX, block: Ban, schedule: Clock, accessTime: Clock, alarm: AlarmClock, timer: Timer,
  history: History, trendingUp: TrendingUp, trendingDown: TrendingDown, trendingFlat: ArrowRight,
  arrowUpward: ArrowUp, arrowDownward: ArrowDown, chevronLeft: ChevronLeft, chevronRight: ChevronRight,
  expandMore: ChevronDown, expandLess: ChevronUp, openInNew: ExternalLink, flight: Plane,
  flightTakeoff: PlaneTakeoff, flightLand: PlaneLanding, hotel: Bed, restaurant: Utensils, localCafe: Coffee,
  directionsCar: Car, directionsBus: Bus, train: TrainFront, directionsRun: Footprints,
  directionsWalk: Footprints, localShipping: Truck, inventory: Package, map: Map, place: MapPin,
  language: Globe, public: Globe, sunny: Sun, wbSunny: Sun, cloud: Cloud, cloudy: Cloud, rainy: CloudRain,
  acUnit: Snowflake, air: Wind, thermostat: Thermometer, waterDrop: Droplet, bolt: Zap, lightbulb: Lightbulb,
  wifi: Wifi, attachMoney: DollarSign, creditCard: CreditCard, accountBalance: Landmark, receipt: Receipt,
  shoppingBag: ShoppingBag, store: Store, localOffer: Tag, barChart: ChartColumn, analytics: ChartColumn,
  dashboard: LayoutDashboard, description: FileText, article: FileText, insertDriveFile: File,
  contentCopy: Copy, save: Save, link: Link, list: List, filterList: ListFilter, email: Mail,
  chat: MessageSquare, comment: MessageSquare, group: Users, people: Users, thumbUp: ThumbsUp,
  thumbDown: ThumbsDown, bookmark: Bookmark, flag: Flag, favoriteBorder: Heart, starBorder: Star,
  work: Briefcase, business: Building, school: GraduationCap, security: Shield, fitnessCenter: Dumbbell,
  mic: Mic, micOff: MicOff, videocam: Video, musicNote: Music, playArrow: Play, image: Image,
  photoCamera: Camera, calendarMonth: CalendarDays, remove: Minus, logout: LogOut,
};
